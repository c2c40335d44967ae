find_package(OpenEXR 3 REQUIRED)
tafoni_tests(io
    SOURCES read_binary_test.cpp read_figure_test.cpp read_text_test.cpp write_raster_test.cpp write_scene_test.cpp
    LIBRARIES tafoni_io OpenEXR::OpenEXR)
