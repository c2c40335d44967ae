tafoni_tests(asset)
