tafoni_module(belt
    SOURCES belt.cpp
    PUBLIC tafoni_rock
    PRIVATE tafoni_geometry tafoni_scatter)
