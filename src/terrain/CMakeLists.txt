tafoni_module(terrain
    SOURCES
        amplitudes.cpp climate.cpp displaced_ground.cpp landmarks.cpp lattice.cpp mesh_budget.cpp noise_field.cpp previews.cpp
        rasters.cpp rivers.cpp sampler.cpp scenes.cpp scenic.cpp sites.cpp surroundings.cpp survey.cpp terrain.cpp
        tile_look.cpp water_mesh.cpp wetting.cpp window_choice.cpp
        eroded/atlas.cpp eroded/eroded_ground.cpp eroded/grid_roughness.cpp eroded/inlay.cpp
        eroded/plane.cpp eroded/refined_grid.cpp eroded/strata.cpp eroded/style.cpp eroded/surveyed_lakes.cpp eroded/uplift.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry tafoni_relief hwy::hwy)
