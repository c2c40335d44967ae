tafoni_module(pile
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry tafoni_rock)
