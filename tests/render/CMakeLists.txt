tafoni_tests(render SOURCES relief_test.cpp LIBRARIES tafoni_render)
