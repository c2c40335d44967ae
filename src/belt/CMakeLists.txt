tafoni_module(belt
    PUBLIC tafoni_rock
    PRIVATE tafoni_geometry tafoni_scatter)
