cmake_minimum_required(VERSION 3.25)
project(tafoni VERSION 0.1.0 DESCRIPTION "Natural worlds for games, from a seed" LANGUAGES CXX)

option(TAFONI_TESTS "Build the tests" OFF)
option(TAFONI_BENCH "Build the benchmarks" OFF)
option(TAFONI_VIEWER "Build the viewer, if its libraries are found" ON)
option(TAFONI_WERROR "Treat warnings as errors" OFF)
option(TAFONI_PLAIN_THREADS "Use std::thread in place of oneTBB, as ThreadSanitizer needs" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/modules.cmake)

find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(hwy REQUIRED)
find_package(Threads REQUIRED)

foreach(module IN LISTS TAFONI_MODULES)
    add_subdirectory(src/${module})
endforeach()
add_subdirectory(apps/cli)
add_subdirectory(apps/viewer)

if(TAFONI_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(TAFONI_BENCH)
    add_subdirectory(bench)
endif()
