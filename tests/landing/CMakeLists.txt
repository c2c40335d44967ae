tafoni_tests(landing SOURCES landing_test.cpp LIBRARIES tafoni_landing)
