tafoni_module(render SOURCES relief.cpp PUBLIC tafoni_asset PRIVATE tafoni_geometry)
