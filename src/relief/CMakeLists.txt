tafoni_module(relief
    SOURCES
        beds.cpp biomes.cpp breach.cpp colors.cpp dice.cpp erode.cpp find.cpp flood.cpp hillsides.cpp knots.cpp lakes.cpp
        land.cpp large_fields.cpp nearest_channel.cpp paths.cpp pins.cpp pipeline.cpp redrain.cpp refine.cpp rough_ground.cpp route.cpp
        seams.cpp shores.cpp sites.cpp skeleton.cpp style.cpp valleys.cpp
    PUBLIC tafoni_asset
    PRIVATE hwy::hwy)
