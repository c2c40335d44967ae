tafoni_tests(viewer SOURCES flight_test.cpp program_test.cpp session_test.cpp voyage_test.cpp
    LIBRARIES tafoni_viewer_core)
add_dependencies(viewer_tests tafoni_cli)
target_compile_definitions(viewer_tests PRIVATE
    TAFONI_PROGRAM_FOLDER="$<TARGET_FILE_DIR:tafoni_cli>" TAFONI_HAS_VIEWER=$<BOOL:${TAFONI_VIEWER}>)
