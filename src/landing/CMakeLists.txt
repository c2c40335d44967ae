tafoni_module(landing
    SOURCES landing.cpp site_ground.cpp site_plane.cpp site_stones.cpp
    PUBLIC tafoni_planet tafoni_scatter tafoni_terrain
    PRIVATE tafoni_geometry tafoni_relief)
