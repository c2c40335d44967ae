tafoni_tests(scatter SOURCES judge_test.cpp placing_test.cpp rules_test.cpp LIBRARIES tafoni_landing)
