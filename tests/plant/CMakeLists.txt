tafoni_tests(plant tafoni::tafoni tafoni::io embree)
