tafoni_module(terrain
    SOURCES
        amplitudes.cpp colors.cpp displaced_ground.cpp lattice.cpp layers.cpp refine.cpp sampler.cpp scenic.cpp
        surroundings.cpp terrain.cpp window_choice.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry hwy::hwy)
