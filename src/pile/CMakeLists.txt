tafoni_module(pile
    SOURCES
        block.cpp collider.cpp erosion.cpp form.cpp ground.cpp lattice.cpp layout.cpp obstacle_grid.cpp params.cpp
        pile.cpp plan.cpp region.cpp remarks.cpp shapes.cpp spine.cpp stage.cpp stone.cpp stone_mesh.cpp support.cpp
        survey.cpp tiling.cpp trim.cpp volume.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry tafoni_rock)
