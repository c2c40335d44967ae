tafoni_tests(terrain tafoni_terrain tafoni_io hwy::hwy rapidcheck)
