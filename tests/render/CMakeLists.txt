tafoni_tests(render tafoni_render)
