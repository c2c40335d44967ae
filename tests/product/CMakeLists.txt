tafoni_tests(product tafoni::tafoni)
