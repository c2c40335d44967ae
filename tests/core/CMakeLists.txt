tafoni_tests(core rapidcheck)
