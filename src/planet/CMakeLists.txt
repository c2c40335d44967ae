tafoni_module(planet
    KERNELS positions.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry tafoni_relief hwy::hwy)
