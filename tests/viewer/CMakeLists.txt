tafoni_tests(viewer tafoni_viewer_core tafoni_cli_flags)
add_dependencies(viewer_tests tafoni_cli)
if(TARGET tafoni_viewer)
    add_dependencies(viewer_tests tafoni_viewer)
endif()
target_compile_definitions(viewer_tests PRIVATE
    TAFONI_PROGRAM_FOLDER="$<TARGET_FILE_DIR:tafoni_cli>" TAFONI_HAS_VIEWER=$<BOOL:${TAFONI_VIEWER}>)
