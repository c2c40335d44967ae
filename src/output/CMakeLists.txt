tafoni_module(output
    SOURCES check_paths.cpp inputs.cpp layer_files.cpp names.cpp plan.cpp recipe_files.cpp save.cpp
        # Engines
        engine_rasters.cpp engine_space.cpp engines.cpp export.cpp fit_window.cpp guide_text.cpp printable.cpp tiling.cpp
    PUBLIC tafoni_recipe
    PRIVATE tafoni_geometry tafoni_io tafoni_render)

# What a tool links: the whole library.
add_library(tafoni_with_io INTERFACE)
target_link_libraries(tafoni_with_io INTERFACE tafoni_output tafoni_io tafoni_render tafoni::tafoni)
add_library(tafoni::io ALIAS tafoni_with_io)
