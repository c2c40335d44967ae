tafoni_module(product
    PUBLIC tafoni_recipe tafoni_fill tafoni_landing tafoni_pile tafoni_planet tafoni_plant tafoni_rock tafoni_terrain
    PRIVATE tafoni_geometry tafoni_stream)
tafoni_optimise_lightly(tafoni_product)

# What a game links: every module up to this one, without the file and picture libraries.
list(TRANSFORM TAFONI_GAME_MODULES PREPEND tafoni_ OUTPUT_VARIABLE game_modules)
add_library(tafoni INTERFACE)
target_link_libraries(tafoni INTERFACE ${game_modules})
add_library(tafoni::tafoni ALIAS tafoni)
