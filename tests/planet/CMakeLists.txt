tafoni_tests(planet
    SOURCES api_test.cpp drainage_test.cpp given_world_test.cpp maps_test.cpp same_bits_test.cpp sphere_test.cpp
    LIBRARIES tafoni_planet tafoni_io hwy::hwy)
