tafoni_tests(terrain
    SOURCES
        api_test.cpp displacement_test.cpp drainage_test.cpp landscape_test.cpp same_bits_test.cpp survey_test.cpp
        worlds.cpp
    LIBRARIES tafoni_terrain tafoni_io hwy::hwy rapidcheck)
