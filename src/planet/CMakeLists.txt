tafoni_module(planet
    KERNELS positions.cpp
    PUBLIC tafoni_terrain
    PRIVATE tafoni_geometry tafoni_relief hwy::hwy)
