find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# Apart from the program, so that tests can try flags on parameters of kinds that no generator has.
add_library(tafoni_cli_flags STATIC arguments.cpp help.cpp parameter_options.cpp)
tafoni_compile(tafoni_cli_flags)
target_include_directories(tafoni_cli_flags PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tafoni_cli_flags PUBLIC tafoni::tafoni PRIVATE CLI11::CLI11)

add_executable(tafoni_cli common_options.cpp generate.cpp inspect.cpp interrupt.cpp main.cpp presets.cpp
    progress_bar.cpp report_json.cpp report_text.cpp run.cpp)
tafoni_compile(tafoni_cli)
set_target_properties(tafoni_cli PROPERTIES OUTPUT_NAME tafoni)
target_link_libraries(tafoni_cli PRIVATE tafoni_cli_flags tafoni::io nlohmann_json::nlohmann_json Threads::Threads)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS TAFONI_VERSION="${PROJECT_VERSION}")

# Optimising these two libraries' templates doubles their build time, to save microseconds.
set_source_files_properties(arguments.cpp report_json.cpp PROPERTIES COMPILE_OPTIONS -O0)
