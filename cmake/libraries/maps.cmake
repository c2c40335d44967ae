# GDAL, as one shared library with the drivers of src/gis/allowed_formats.h, and PROJ's database inside.
# netCDF is left out, since it would need HDF5 too.
library(geos COLD
    FIRST "cmake_language(DEFER CALL target_precompile_headers geos PRIVATE <geos/geom/GeometryFactory.h> <sstream>)"
    WITH BUILD_DOCUMENTATION=OFF BUILD_GEOSOP=OFF GEOS_BUILD_DEVELOPER=OFF)
library(sqlite3 PLAIN COLD)
# No proj.db on the disk is read, since PROJ_LIB often names another program's. One file does not compile so for Windows.
library(proj COLD AFTER nlohmann-json3 sqlite3
    FIRST "cmake_language(DEFER CALL set_property SOURCE src/filemanager.cpp TARGET_DIRECTORY proj
        PROPERTY COMPILE_OPTIONS -UUSE_ONLY_EMBEDDED_RESOURCE_FILES)"
    WITH BUILD_APPS=OFF ENABLE_CURL=OFF ENABLE_TIFF=OFF EMBED_PROJ_DATA_PATH=OFF EMBED_RESOURCE_FILES=ON
        USE_ONLY_EMBEDDED_RESOURCE_FILES=ON)

# Neither CMake's nor GDAL's searches find what a static library needs in turn.
set(indirect "-L${CMAKE_INSTALL_PREFIX}/lib -lLerc -ldeflate -ljpeg -lzstd -lz ${CMAKE_CXX_STANDARD_LIBRARIES}")
# GDAL's own functions are exported, and those of the libraries inside it cannot meet a host's.
if(WIN32)
    set(exports "-static -Wl,--export-all-symbols,--exclude-libs,ALL")
    string(APPEND indirect " -lshell32 -lole32 -ladvapi32")
else()
    set(exports "-static-libgcc -static-libstdc++ -Wl,-Bsymbolic,--exclude-libs,ALL,--no-undefined")
    string(APPEND indirect " -ldl -lpthread")
endif()
set(used DEFLATE EXPAT GEOS JPEG LERC PNG SQLITE3 TIFF ZLIB ZSTD)
list(TRANSFORM used REPLACE ".+" "GDAL_USE_\\0=ON")
set(drivers AAIGRID DTED HFA PNG SRTMHGT XYZ)
list(TRANSFORM drivers REPLACE ".+" "GDAL_ENABLE_DRIVER_\\0=ON")
library(gdal COLD UNITY AFTER expat geos libpng1.6 proj tiff
    WITH BUILD_SHARED_LIBS=ON GDAL_LIB_OUTPUT_NAME=tafoni-gdal BUILD_APPS=OFF BUILD_PYTHON_BINDINGS=OFF
        BUILD_JAVA_BINDINGS=OFF BUILD_CSHARP_BINDINGS=OFF ENABLE_GNM=OFF GDAL_AUTOLOAD_PLUGINS=OFF
        GDAL_USE_EXTERNAL_LIBS=OFF GDAL_USE_INTERNAL_LIBS=OFF GDAL_USE_GEOTIFF_INTERNAL=ON GDAL_USE_JSONC_INTERNAL=ON
        ${used} EXPAT_USE_STATIC_LIBS=ON GDAL_BUILD_OPTIONAL_DRIVERS=OFF OGR_BUILD_OPTIONAL_DRIVERS=OFF ${drivers}
        OGR_ENABLE_DRIVER_GPKG=ON OGR_ENABLE_DRIVER_KML=ON OGR_ENABLE_DRIVER_SQLITE=ON
        "CMAKE_CXX_STANDARD_LIBRARIES=${indirect}" "CMAKE_SHARED_LINKER_FLAGS=${exports}")
