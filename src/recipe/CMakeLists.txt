include(${PROJECT_SOURCE_DIR}/cmake/embed_presets.cmake)
set(embedded_presets ${CMAKE_CURRENT_BINARY_DIR}/embedded_presets.cpp)
tafoni_embed_presets(${embedded_presets})

tafoni_module(recipe
    SOURCES
        # Recipes and presets
        document.cpp flags.cpp presets.cpp read_recipe.cpp settings.cpp write_recipe.cpp ${embedded_presets}
        # The catalogue
        catalogue.cpp common_layers.cpp rock_presets.cpp scatter_recipe.cpp window_layers.cpp window_stones.cpp
        asteroid_lists.cpp belt_entry.cpp
        fill_entry.cpp fill_recipe.cpp
        pile_entry.cpp pile_recipe.cpp
        planet_entry.cpp planet_globe.cpp planet_site.cpp
        rock_entry.cpp rock_kit.cpp rock_report.cpp rock_sheet.cpp
        terrain_entry.cpp
    PUBLIC tafoni_asset tafoni_belt tafoni_fill tafoni_landing tafoni_pile tafoni_planet tafoni_rock tafoni_scatter
        tafoni_terrain
    PRIVATE tafoni_geometry tomlplusplus::tomlplusplus)

# What a game links: every module up to this one, without the file and picture libraries.
list(TRANSFORM TAFONI_GAME_MODULES PREPEND tafoni_ OUTPUT_VARIABLE game_modules)
add_library(tafoni INTERFACE)
target_link_libraries(tafoni INTERFACE ${game_modules})
add_library(tafoni::tafoni ALIAS tafoni)
