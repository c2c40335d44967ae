tafoni_module(scatter
    SOURCES
        bedding.cpp kit.cpp layers.cpp map_stones.cpp ranks.cpp rules.cpp scatter.cpp seating.cpp shore.cpp
        sow.cpp space.cpp stony_place.cpp welcome.cpp
    PUBLIC tafoni_rock tafoni_terrain
    PRIVATE tafoni_geometry)
