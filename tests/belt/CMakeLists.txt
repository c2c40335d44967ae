tafoni_tests(belt tafoni_belt)
