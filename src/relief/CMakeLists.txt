tafoni_module(relief
    SOURCES
        beds.cpp biomes.cpp breach.cpp dice.cpp erode.cpp find.cpp flood.cpp hillsides.cpp knots.cpp lakes.cpp
        land.cpp nearest_channel.cpp paths.cpp pins.cpp pipeline.cpp redrain.cpp route.cpp shores.cpp skeleton.cpp
        valleys.cpp
    PUBLIC tafoni_asset
    PRIVATE hwy::hwy)
