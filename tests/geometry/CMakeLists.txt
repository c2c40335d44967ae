tafoni_tests(geometry SOURCES grid_mesh_test.cpp LIBRARIES tafoni_geometry)
