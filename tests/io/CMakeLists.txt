pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
tafoni_tests(io
    SOURCES read_binary_test.cpp read_coded_test.cpp read_figure_test.cpp read_text_test.cpp sketch_test.cpp write_raster_test.cpp write_scene_test.cpp
    LIBRARIES tafoni_io OpenEXR::OpenEXR PkgConfig::stb)
