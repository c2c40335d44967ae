tafoni_tests(output SOURCES output_test.cpp LIBRARIES tafoni::io)
