tafoni_module(plant
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry)
