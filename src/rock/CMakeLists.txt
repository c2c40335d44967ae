tafoni_module(rock
    KERNELS skeleton/implosion.cpp skin/batch.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry hwy::hwy)
