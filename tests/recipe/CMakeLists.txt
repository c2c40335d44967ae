tafoni_tests(recipe SOURCES ranges_test.cpp recipe_test.cpp LIBRARIES tafoni::tafoni)
