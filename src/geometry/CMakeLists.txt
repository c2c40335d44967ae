tafoni_module(geometry
    KERNELS horizons.cpp
    PUBLIC tafoni_asset
    PRIVATE Qhull::qhull_r hwy::hwy)
