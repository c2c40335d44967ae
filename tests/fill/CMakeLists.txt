tafoni_tests(fill tafoni_fill hwy::hwy)
