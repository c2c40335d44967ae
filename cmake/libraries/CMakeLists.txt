# Builds the libraries that Tafoni links, trimmed and static, for a system that has no packages of them.
# scripts/libraries unpacks their sources into SOURCES, and configures this with that system's toolchain file.
cmake_minimum_required(VERSION 3.25)
project(tafoni_libraries LANGUAGES NONE)
include(ExternalProject)

# library(PACKAGE [OPTION=VALUE...]) builds and installs the Debian source package of that name.
function(library package)
    list(TRANSFORM ARGN PREPEND -D)
    ExternalProject_Add(${package}
        SOURCE_DIR ${SOURCES}/${package}
        PREFIX ${package}
        CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} --install-prefix ${CMAKE_INSTALL_PREFIX} --no-warn-unused-cli
            -DCMAKE_BUILD_TYPE=Release -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_INSTALL_LIBDIR=lib
            -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF ${ARGN}
        # Each build uses every core, so they take turns.
        USES_TERMINAL_BUILD ON
        LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_MERGED_STDOUTERR ON LOG_OUTPUT_ON_FAILURE ON)
endfunction()

library(fmtlib FMT_DOC=OFF FMT_TEST=OFF)
library(glm)
library(highway HWY_ENABLE_CONTRIB=OFF HWY_ENABLE_EXAMPLES=OFF HWY_ENABLE_TESTS=OFF)
library(qhull)
library(tomlplusplus)
