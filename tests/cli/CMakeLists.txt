tafoni_tests(cli tafoni_cli_flags tafoni::io)
add_dependencies(cli_tests tafoni_cli)
target_compile_definitions(cli_tests PRIVATE TAFONI_PROGRAM_FOLDER="$<TARGET_FILE_DIR:tafoni_cli>")
