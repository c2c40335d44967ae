tafoni_module(geometry
    KERNELS height_masks.cpp horizons.cpp
    PUBLIC tafoni_asset
    PRIVATE $<IF:$<TARGET_EXISTS:Qhull::qhull_r>,Qhull::qhull_r,Qhull::qhullstatic_r> hwy::hwy)
