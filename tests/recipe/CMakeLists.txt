tafoni_tests(recipe SOURCES recipe_test.cpp LIBRARIES tafoni::tafoni)
