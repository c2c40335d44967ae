tafoni_module(landing
    SOURCES landing.cpp site_ground.cpp site_plane.cpp
    PUBLIC tafoni_planet tafoni_terrain
    PRIVATE tafoni_relief)
