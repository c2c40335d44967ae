tafoni_module(fill
    KERNELS darts/cull.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry hwy::hwy)
