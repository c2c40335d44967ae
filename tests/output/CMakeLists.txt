tafoni_tests(output SOURCES export_test.cpp output_test.cpp pyramid_test.cpp LIBRARIES tafoni::io)
