tafoni_module(geometry
    SOURCES adaptive_mesh.cpp boundary.cpp chart_packing.cpp closed_figure.cpp contours.cpp grid_mesh.cpp half_edges.cpp
        horizons.cpp hull.cpp meshes.cpp moments.cpp outlines.cpp polytope.cpp primitives.cpp rectangle_tree.cpp resting.cpp
        shading.cpp star_atlas.cpp star_mesh.cpp texels.cpp triangulate.cpp
    PUBLIC tafoni_asset
    PRIVATE Qhull::qhull_r hwy::hwy)
