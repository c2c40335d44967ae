tafoni_tests(relief tafoni_relief)
