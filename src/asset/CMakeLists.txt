tafoni_module(asset
    KERNELS range_finder.cpp
    PUBLIC tafoni_core PRIVATE hwy::hwy)
