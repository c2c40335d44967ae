tafoni_module(terrain
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry tafoni_relief hwy::hwy)
