# What tafoni::io and the command line add on the desktop, apart from GDAL.
library(cli11 WITH CLI11_BUILD_DOCS=OFF CLI11_BUILD_EXAMPLES=OFF CLI11_BUILD_TESTS=OFF)

# MinGW's g++ 12 crashes on oneTBB's probes of the stack, and needs another library for its guards.
# Even as a static library, it would add its functions to those that our DLL exports.
set(options "-fno-stack-clash-protection -fno-stack-protector -U_FORTIFY_SOURCE -Ddllexport=unused")
library(onetbb FIRST "cmake_language(DEFER CALL target_compile_options tbb PRIVATE ${options})"
    WITH TBB_DISABLE_HWLOC_AUTOMATIC_SEARCH=ON TBB_ENABLE_IPO=OFF TBB_STRICT=OFF TBB_TEST=OFF TBBMALLOC_BUILD=OFF)

# Compression.
library(lerc COLD)
library(libzstd COLD IN build/cmake
    WITH ZSTD_BUILD_DICTBUILDER=OFF ZSTD_BUILD_PROGRAMS=OFF ZSTD_BUILD_SHARED=OFF ZSTD_BUILD_TESTS=OFF
        ZSTD_LEGACY_SUPPORT=OFF ZSTD_MULTITHREAD_SUPPORT=OFF)

# Images. nanosvg stands in for librsvg, which needs Rust, GLib, cairo and Pango.
library(expat IN expat
    WITH EXPAT_BUILD_DOCS=OFF EXPAT_BUILD_EXAMPLES=OFF EXPAT_BUILD_TESTS=OFF EXPAT_BUILD_TOOLS=OFF)
library(imath)
library(libjpeg-turbo WITH CMAKE_INSTALL_LIBDIR=${CMAKE_INSTALL_PREFIX}/lib ENABLE_SHARED=OFF WITH_SIMD=OFF)
library(nanosvg FIRST "add_compile_definitions(NANOSVG_ALL_COLOR_KEYWORDS)")
library(openexr COLD AFTER imath zlib
    WITH OPENEXR_BUILD_TOOLS=OFF OPENEXR_INSTALL_EXAMPLES=OFF OPENEXR_INSTALL_TOOLS=OFF)
library(tiff AFTER lerc libdeflate libjpeg-turbo libzstd zlib
    WITH tiff-contrib=OFF tiff-docs=OFF tiff-tests=OFF tiff-tools=OFF cxx=OFF jbig=OFF lzma=OFF webp=OFF)

# Meshes. Debian's Assimp looks for Draco, which it uses only if told to, and its branch for MinGW is broken.
file(CONFIGURE OUTPUT draco/draco-config.cmake CONTENT "set(DRACO_LIBRARIES m)")
library(pugixml COLD)
library(rapidjson PLAIN)
library(utfcpp PLAIN)
library(assimp COLD FIRST "unset(MINGW)" AFTER libstb pugixml rapidjson utfcpp zlib
    WITH ASSIMP_BUILD_ALL_IMPORTERS_BY_DEFAULT=OFF ASSIMP_BUILD_GLTF_IMPORTER=ON ASSIMP_BUILD_OBJ_IMPORTER=ON
        ASSIMP_BUILD_PLY_IMPORTER=ON ASSIMP_BUILD_STL_IMPORTER=ON ASSIMP_NO_EXPORT=ON ASSIMP_BUILD_TESTS=OFF
        ASSIMP_BUILD_USE_CCACHE=OFF ASSIMP_BUILD_ZLIB=OFF ASSIMP_WARNINGS_AS_ERRORS=OFF
        draco_DIR=${CMAKE_BINARY_DIR}/draco)
if(NOT WIN32)
    # Assimp asks for -lstdc++, which would find the shared one.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.a OUTPUT_VARIABLE archive
        OUTPUT_STRIP_TRAILING_WHITESPACE)
    file(MAKE_DIRECTORY ${CMAKE_INSTALL_PREFIX}/lib)
    file(CREATE_LINK ${archive} ${CMAKE_INSTALL_PREFIX}/lib/libstdc++.a SYMBOLIC)
endif()

# Previews trace single rays against instances of triangles. Untold, Embree takes MinGW for MSVC.
set(unused CURVE GRID INSTANCE_ARRAY POINT QUAD SUBDIVISION USER)
list(TRANSFORM unused REPLACE ".+" "EMBREE_GEOMETRY_\\0=OFF")
library(embree FIRST "set(CMAKE_CXX_COMPILER_FRONTEND_VARIANT GNU)"
    WITH ${unused} EMBREE_MAX_ISA=SSE2 EMBREE_RAY_MASK=OFF EMBREE_RAY_PACKETS=OFF EMBREE_STATIC_LIB=ON
        EMBREE_TASKING_SYSTEM=INTERNAL EMBREE_TUTORIALS=OFF EMBREE_ZIP_MODE=OFF)
