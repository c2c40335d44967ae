tafoni_module(scatter
    PUBLIC tafoni_plant tafoni_rock tafoni_terrain
    PRIVATE tafoni_geometry)
