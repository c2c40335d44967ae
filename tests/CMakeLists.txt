find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
pkg_check_modules(geos REQUIRED IMPORTED_TARGET geos)
include(GoogleTest)

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(tafoni_test_support STATIC ${support})
tafoni_compile(tafoni_test_support)
target_include_directories(tafoni_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(tafoni_test_support PRIVATE TAFONI_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(tafoni_test_support PUBLIC tafoni_asset GTest::gmock_main
    PRIVATE OpenEXR::OpenEXR PkgConfig::geos PkgConfig::tafoni_tinygltf Qhull::qhull_r)

# tafoni_tests(NAME [library...]) adds the program NAME_tests, from every *_test.cpp of the current folder and any
# fixtures.cpp.
function(tafoni_tests name)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp fixtures.cpp)
    add_executable(${name}_tests ${sources})
    tafoni_compile(${name}_tests)
    # Optimising GoogleTest's macros doubles the build time and speeds nothing up.
    target_compile_options(${name}_tests PRIVATE ${TAFONI_NO_OPTIMISATION})
    target_link_libraries(${name}_tests PRIVATE tafoni_test_support ${ARGN})
    gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        NO_PRETTY_VALUES PROPERTIES ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

# tafoni_python_tests(SUITE [PROGRAMS_ONLY] name...) adds test_NAME.py of the current folder, on this build's library
# and programs.
function(tafoni_python_tests suite)
    cmake_parse_arguments(arg PROGRAMS_ONLY "" "" ${ARGN})
    # Python cannot load a library that was built with a sanitizer.
    if("${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_RELEASE}" MATCHES "-fsanitize" AND NOT arg_PROGRAMS_ONLY)
        return()
    endif()
    find_program(TAFONI_PYTEST NAMES pytest-3 pytest REQUIRED)
    set(environment PYTHONPATH=${PROJECT_SOURCE_DIR}/python PYTHONDONTWRITEBYTECODE=1
        TAFONI_LIBRARY=$<TARGET_FILE:tafoni_c> TAFONI_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
    foreach(name IN LISTS arg_UNPARSED_ARGUMENTS)
        add_test(NAME ${suite}.${name} COMMAND ${TAFONI_PYTEST} -q ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
        set_tests_properties(${suite}.${name} PROPERTIES ENVIRONMENT "${environment}")
    endforeach()
endfunction()

foreach(suite IN LISTS TAFONI_MODULES ITEMS capi cli python fuzz viewer structure promises manual)
    add_subdirectory(${suite})
endforeach()
