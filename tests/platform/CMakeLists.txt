tafoni_tests(platform)
