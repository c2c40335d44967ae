tafoni_module(fill
    KERNELS darts/cull.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry tafoni_rock hwy::hwy)
