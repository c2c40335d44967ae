find_package(CLI11 REQUIRED)

# Apart from the program, since the viewer and the tests read flags too.
add_library(tafoni_cli_flags STATIC arguments.cpp common_options.cpp entry.cpp help.cpp job.cpp
    parameter_options.cpp progress_bar.cpp view_request.cpp)
tafoni_compile(tafoni_cli_flags)
target_include_directories(tafoni_cli_flags PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(tafoni_cli_flags PUBLIC tafoni::tafoni PRIVATE CLI11::CLI11)

add_executable(tafoni_cli bake.cpp generate.cpp inspect.cpp main.cpp monitor.cpp presets.cpp report_json.cpp
    report_text.cpp run.cpp view.cpp)
tafoni_compile(tafoni_cli)
tafoni_program(tafoni_cli tafoni)
target_link_libraries(tafoni_cli PRIVATE tafoni_cli_flags tafoni::io nlohmann_json::nlohmann_json)
target_compile_definitions(tafoni_cli PRIVATE TAFONI_VERSION="${PROJECT_VERSION}")

tafoni_optimise_lightly(tafoni_cli_flags)
tafoni_optimise_lightly(tafoni_cli)
# Optimising these two libraries' templates doubles their build time, to save microseconds.
set_source_files_properties(arguments.cpp report_json.cpp PROPERTIES COMPILE_OPTIONS "${TAFONI_NO_OPTIMISATION}"
    SKIP_UNITY_BUILD_INCLUSION ON)
