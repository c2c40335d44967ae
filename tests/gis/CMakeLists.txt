tafoni_python_tests(gis PROGRAMS_ONLY systems rasters worlds vectors figures tables recipes guards)

tafoni_tests(gis tafoni_gis)
target_include_directories(gis_tests SYSTEM PRIVATE ${gdal_headers})
