tafoni_tests(cli SOURCES bake_test.cpp engine_test.cpp faults_test.cpp fill_test.cpp flags_test.cpp gis_test.cpp
    pile_test.cpp planet_test.cpp program_test.cpp rock_test.cpp scatter_test.cpp target_test.cpp LIBRARIES tafoni_cli_flags tafoni::io)
add_dependencies(cli_tests tafoni_cli)
target_compile_definitions(cli_tests PRIVATE TAFONI_PROGRAM_FOLDER="$<TARGET_FILE_DIR:tafoni_cli>")
