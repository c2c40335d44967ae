include(${PROJECT_SOURCE_DIR}/cmake/embed_presets.cmake)
set(embedded_presets ${CMAKE_CURRENT_BINARY_DIR}/embedded_presets.cpp)
tafoni_embed_presets(${embedded_presets})

tafoni_module(recipe
    SOURCES asteroid_lists.cpp belt_entry.cpp catalogue.cpp colliders.cpp document.cpp fill_entry.cpp fill_recipe.cpp
        flags.cpp pile_entry.cpp pile_recipe.cpp planet_entry.cpp presets.cpp read_recipe.cpp rock_entry.cpp
        rock_kit.cpp rock_presets.cpp rock_sheet.cpp scatter_recipe.cpp settings.cpp terrain_entry.cpp
        window_layers.cpp window_stones.cpp write_recipe.cpp ${embedded_presets}
    PUBLIC tafoni_asset tafoni_belt tafoni_fill tafoni_landing tafoni_pile tafoni_planet tafoni_rock tafoni_scatter
        tafoni_terrain
    PRIVATE tafoni_geometry tomlplusplus::tomlplusplus)

# What a game links: every module up to this one, without the file and picture libraries.
list(TRANSFORM TAFONI_GAME_MODULES PREPEND tafoni_ OUTPUT_VARIABLE game_modules)
add_library(tafoni INTERFACE)
target_link_libraries(tafoni INTERFACE ${game_modules})
add_library(tafoni::tafoni ALIAS tafoni)
