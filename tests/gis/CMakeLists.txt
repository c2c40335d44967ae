tafoni_python_tests(gis PROGRAMS_ONLY systems rasters worlds vectors figures tables recipes guards)
