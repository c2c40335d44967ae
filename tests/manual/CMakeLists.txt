tafoni_python_tests(manual pages)
