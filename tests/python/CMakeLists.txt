tafoni_python_tests(python abi bake recipes results same_bits)
