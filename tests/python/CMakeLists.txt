tafoni_python_tests(python abi bake long_work recipes results same_bits)
