tafoni_module(geometry
    KERNELS height_masks.cpp horizons.cpp
    PUBLIC tafoni_asset
    PRIVATE Qhull::qhull_r hwy::hwy)
