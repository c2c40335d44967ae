tafoni_module(gis PUBLIC tafoni_asset)
tafoni_optimise_lightly(tafoni_gis)

target_include_directories(tafoni_gis SYSTEM PRIVATE ${gdal_headers})
target_compile_definitions(tafoni_gis PRIVATE TAFONI_GDAL_LIBRARY="${gdal_library}")
target_compile_options(tafoni_gis PRIVATE ${TAFONI_NO_VPTR_CHECK})
