tafoni_module(geometry
    SOURCES boundary.cpp closed_figure.cpp contours.cpp grid_mesh.cpp horizons.cpp meshes.cpp outlines.cpp
        primitives.cpp triangulate.cpp
    PUBLIC tafoni_asset)
