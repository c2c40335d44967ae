tafoni_tests(rock tafoni::tafoni tafoni::io hwy::hwy)
