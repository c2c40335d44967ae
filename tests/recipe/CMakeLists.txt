tafoni_tests(recipe tafoni::tafoni)
