tafoni_tests(asset SOURCES raster_test.cpp srgb_test.cpp)
