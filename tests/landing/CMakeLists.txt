tafoni_tests(landing tafoni_landing)
