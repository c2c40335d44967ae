tafoni_tests(terrain
    SOURCES api_test.cpp displacement_test.cpp same_bits_test.cpp worlds.cpp
    LIBRARIES tafoni_terrain hwy::hwy rapidcheck)
