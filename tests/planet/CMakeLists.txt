tafoni_tests(planet tafoni_planet tafoni_io hwy::hwy)
