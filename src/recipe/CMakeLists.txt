tafoni_module(recipe
    PUBLIC tafoni_belt tafoni_scatter
    PRIVATE tomlplusplus::tomlplusplus)
tafoni_optimise_lightly(tafoni_recipe)

include(${PROJECT_SOURCE_DIR}/cmake/embed_presets.cmake)
set(embedded_presets ${CMAKE_CURRENT_BINARY_DIR}/embedded_presets.cpp)
tafoni_embed_presets(${embedded_presets})
target_sources(tafoni_recipe PRIVATE ${embedded_presets})
