tafoni_module(asset SOURCES bands.cpp blocks.cpp range_finder.cpp raster_source.cpp srgb.cpp surface.cpp
    PUBLIC tafoni_core PRIVATE hwy::hwy)
