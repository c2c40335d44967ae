tafoni_module(pile
    KERNELS plane_set.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry tafoni_rock hwy::hwy)
