# Builds the libraries that Tafoni links, trimmed and static, for packages that need nothing installed.
# scripts/libraries unpacks their sources into SOURCES, and configures this with a target's toolchain file.
cmake_minimum_required(VERSION 3.25)
project(tafoni_libraries LANGUAGES NONE)
include(ExternalProject)

# library(PACKAGE [PLAIN] [COLD] [UNITY] [IN folder] [FIRST code] [AFTER package...] [WITH OPTION=VALUE...]) builds and
# installs the Debian source package of that name, with its licence. PLAIN takes plain/PACKAGE.cmake for its build
# files. COLD is for code with no hot loop of ours, and UNITY for code that allows it: both only build sooner. FIRST is
# CMake code to run after the package's project().
function(library package)
    cmake_parse_arguments(arg "PLAIN;COLD;UNITY" "IN;FIRST" "AFTER;WITH" ${ARGN})
    set(source ${SOURCES}/${package})
    set(build_files ${source}/${arg_IN})
    if(arg_PLAIN)
        set(build_files ${CMAKE_CURRENT_SOURCE_DIR}/plain)
        list(APPEND arg_WITH PACKAGE=${package} SOURCE=${source})
        # A package is built again when its arguments change.
        foreach(file IN ITEMS CMakeLists.txt ${package}.cmake)
            file(MD5 ${build_files}/${file} hash)
            list(APPEND arg_WITH HASH_OF_${file}=${hash})
        endforeach()
    endif()
    if(arg_FIRST)
        file(CONFIGURE OUTPUT ${package}-first.cmake CONTENT "${arg_FIRST}")
        string(MD5 hash "${arg_FIRST}")
        list(APPEND arg_WITH HASH_OF_FIRST=${hash} CMAKE_PROJECT_INCLUDE=${PROJECT_BINARY_DIR}/${package}-first.cmake)
    endif()
    set(flags "$<IF:$<BOOL:${arg_COLD}>,-O1,-O2> -DNDEBUG -w")
    list(TRANSFORM arg_WITH PREPEND -D)
    ExternalProject_Add(${package}
        SOURCE_DIR ${build_files}
        PREFIX ${package}
        DEPENDS ${arg_AFTER}
        CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE} --install-prefix ${CMAKE_INSTALL_PREFIX} --no-warn-unused-cli
            -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=${flags} -DCMAKE_CXX_FLAGS_RELEASE=${flags}
            -DCMAKE_POSITION_INDEPENDENT_CODE=ON -DCMAKE_INSTALL_LIBDIR=lib -DBUILD_SHARED_LIBS=OFF
            -DBUILD_TESTING=OFF -DCMAKE_UNITY_BUILD=${arg_UNITY} ${arg_WITH}
        # Each build uses every core, so they take turns.
        USES_TERMINAL_BUILD ON
        LOG_CONFIGURE ON LOG_BUILD ON LOG_INSTALL ON LOG_MERGED_STDOUTERR ON LOG_OUTPUT_ON_FAILURE ON)
    configure_file(${source}/debian/copyright ${CMAKE_INSTALL_PREFIX}/licenses/${package}.txt COPYONLY)
endfunction()

set(groups desktop maps viewer)
if(EMSCRIPTEN)
    set(groups web)
endif()
foreach(group IN ITEMS game files ${groups})
    include(${group}.cmake)
endforeach()
