tafoni_module(scatter
    SOURCES
        bedding.cpp kit.cpp layers.cpp ranks.cpp rules.cpp scatter.cpp shore.cpp sow.cpp space.cpp welcome.cpp
    PUBLIC tafoni_rock tafoni_terrain
    PRIVATE tafoni_geometry)
