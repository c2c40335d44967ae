# GDAL is not linked, but loaded when a file first needs it. This sets `gdal_headers`, and `gdal_library` to the name of
# the version whose headers those are.
if(EMSCRIPTEN)
    find_path(gdal_headers gdal.h PATH_SUFFIXES gdal REQUIRED)
    return()
endif()

# Asked for a version, GDAL would refuse later ones too.
find_package(GDAL CONFIG REQUIRED)
if(GDAL_VERSION VERSION_LESS 3.6)
    message(FATAL_ERROR "GDAL 3.6 or later is needed, not ${GDAL_VERSION}.")
endif()
get_target_property(gdal_headers GDAL::GDAL INTERFACE_INCLUDE_DIRECTORIES)
tafoni_runtime_name(gdal_library GDAL::GDAL)
