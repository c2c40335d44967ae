tafoni_tests(pile
    SOURCES contacts_test.cpp controls_test.cpp judge_test.cpp regions_test.cpp same_bits_test.cpp tiling_test.cpp
    LIBRARIES tafoni::tafoni hwy::hwy)
