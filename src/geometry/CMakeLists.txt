tafoni_module(geometry SOURCES grid_mesh.cpp PUBLIC tafoni_asset)
