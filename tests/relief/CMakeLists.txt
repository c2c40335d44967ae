tafoni_tests(relief SOURCES biomes_test.cpp lands.cpp pipeline_test.cpp stages_test.cpp LIBRARIES tafoni_relief)
