tafoni_module(gis PUBLIC tafoni_asset)
tafoni_optimise_lightly(tafoni_gis)

# GDAL is not linked, but loaded when a file first needs it, by the name of the version whose headers these are.
target_include_directories(tafoni_gis SYSTEM PRIVATE $<TARGET_PROPERTY:GDAL::GDAL,INTERFACE_INCLUDE_DIRECTORIES>)
target_compile_definitions(tafoni_gis PRIVATE TAFONI_GDAL_LIBRARY="${gdal_library}")
target_compile_options(tafoni_gis PRIVATE ${TAFONI_NO_VPTR_CHECK})
