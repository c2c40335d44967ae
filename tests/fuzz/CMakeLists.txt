add_library(tafoni_fuzz_targets STATIC targets.cpp)
tafoni_compile(tafoni_fuzz_targets)
target_link_libraries(tafoni_fuzz_targets PUBLIC tafoni::io tafoni_test_support)

if(NOT TAFONI_NANOSVG)
    # The downloads' reader of SVG, which this build's library lacks.
    find_package(pugixml REQUIRED)
    target_sources(tafoni_fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/src/io/svg/reduce.cpp)
    target_link_libraries(tafoni_fuzz_targets PRIVATE pugixml::pugixml)
endif()

tafoni_tests(fuzz tafoni_fuzz_targets)

# Every build compiles the entry point, so that it is linted and cannot rot.
add_library(tafoni_fuzz_entry OBJECT entry.cpp)
tafoni_compile(tafoni_fuzz_entry)
target_link_libraries(tafoni_fuzz_entry PUBLIC tafoni_fuzz_targets)

if(TAFONI_FUZZ)
    add_executable(tafoni_fuzz)
    target_link_libraries(tafoni_fuzz PRIVATE tafoni_fuzz_entry)
    target_link_options(tafoni_fuzz PRIVATE -fsanitize=fuzzer)
    # Only the code that reads is traced, which keeps a fuzzer's attention there.
    foreach(module core geometry gis io recipe product output fuzz_targets)
        target_compile_options(tafoni_${module} PRIVATE -fsanitize=fuzzer-no-link)
    endforeach()
endif()
