tafoni_module(gis
    SOURCES coordinate_system.cpp dataset.cpp gdal.cpp ground_cell.cpp raster_file.cpp source_files.cpp vector_file.cpp
    PUBLIC tafoni_asset
    PRIVATE ${CMAKE_DL_LIBS})

# GDAL is not linked, but loaded when a file first needs it, by the name of the version whose headers these are.
target_include_directories(tafoni_gis SYSTEM PRIVATE ${gdal_INCLUDE_DIRS})
set_source_files_properties(gdal.cpp PROPERTIES COMPILE_DEFINITIONS TAFONI_GDAL_LIBRARY="libgdal.so.${gdal_abi}")
# That check would link the type of GDAL's driver.
set_source_files_properties(gdal.cpp PROPERTIES COMPILE_OPTIONS -fno-sanitize=vptr)
