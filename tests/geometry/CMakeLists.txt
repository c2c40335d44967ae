tafoni_tests(geometry SOURCES adaptive_mesh_test.cpp figures_test.cpp grid_mesh_test.cpp polytope_test.cpp
    rectangle_tree_test.cpp LIBRARIES tafoni_geometry)
