tafoni_module(landing
    PUBLIC tafoni_planet tafoni_scatter tafoni_terrain
    PRIVATE tafoni_geometry tafoni_relief)
