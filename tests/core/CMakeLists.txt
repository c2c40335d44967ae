tafoni_tests(core SOURCES math_test.cpp parameters_test.cpp work_test.cpp LIBRARIES rapidcheck)
