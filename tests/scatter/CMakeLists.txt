tafoni_tests(scatter tafoni_landing)
