tafoni_tests(belt SOURCES belt_test.cpp LIBRARIES tafoni_belt)
