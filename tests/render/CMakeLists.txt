tafoni_tests(render SOURCES perspective_test.cpp relief_test.cpp swatch_test.cpp LIBRARIES tafoni_render)
