tafoni_tests(stream SOURCES flights_test.cpp looks_test.cpp stones_test.cpp streamer_test.cpp
    LIBRARIES tafoni_stream tafoni_planet tafoni_terrain)
