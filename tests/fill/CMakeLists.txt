tafoni_tests(fill SOURCES distribution_test.cpp lace_test.cpp maps_test.cpp plan_test.cpp published_test.cpp
    same_bits_test.cpp
    LIBRARIES tafoni_fill hwy::hwy)
