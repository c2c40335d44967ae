tafoni_module(asset SOURCES blocks.cpp range_finder.cpp raster_source.cpp srgb.cpp surface.cpp
    PUBLIC tafoni_core PRIVATE hwy::hwy)
