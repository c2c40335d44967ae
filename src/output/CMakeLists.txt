tafoni_module(output
    SOURCES arrivals.cpp check_paths.cpp clipping.cpp fingerprint.cpp inputs.cpp layer_files.cpp names.cpp plan.cpp
        recipe_files.cpp revision_1.cpp save.cpp choices/choices.cpp choices/of_revision_1.cpp
        # Folders that hold one world
        folder/manifest.cpp folder/ownership.cpp folder/saved_recipe.cpp folder/staging.cpp folder/stand_in.cpp
        folder/transaction.cpp folder/unlisted.cpp folder/update.cpp
        # Engines
        engine_rasters.cpp engine_space.cpp engine_terrain.cpp engines.cpp export.cpp fit_window.cpp guide_text.cpp
        landscape_sizes.cpp printable.cpp tiling.cpp
        # Pyramids of tiles
        bake/bake.cpp bake/folder.cpp bake/geotiff.cpp bake/ground.cpp bake/pyramid.cpp bake/tile_scene.cpp
        bake/tiles_3d.cpp bake/whole_files.cpp bake/world_hash.cpp
    PUBLIC tafoni_recipe
    PRIVATE tafoni_geometry tafoni_gis tafoni_io TIFF::TIFF tafoni_render $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# What a tool links: the whole library.
add_library(tafoni_with_io INTERFACE)
target_link_libraries(tafoni_with_io INTERFACE tafoni_output tafoni_io tafoni_render tafoni)
set_target_properties(tafoni_with_io PROPERTIES EXPORT_NAME io)
add_library(tafoni::io ALIAS tafoni_with_io)
