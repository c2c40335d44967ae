tafoni_tests(pile tafoni::tafoni hwy::hwy)
