tafoni_tests(rock
    SOURCES controls_test.cpp judge_test.cpp maps_test.cpp meshes_test.cpp mining_test.cpp same_bits_test.cpp
        skeleton_test.cpp
    LIBRARIES tafoni::tafoni tafoni::io hwy::hwy)
