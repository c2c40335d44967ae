tafoni_module(output
    PUBLIC tafoni_product
    PRIVATE tafoni_geometry tafoni_gis tafoni_io PkgConfig::tafoni_tiff tafoni_render tafoni_stream $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# What a tool links: the whole library.
add_library(tafoni_with_io INTERFACE)
target_link_libraries(tafoni_with_io INTERFACE tafoni_output tafoni_io tafoni_render tafoni)
set_target_properties(tafoni_with_io PROPERTIES EXPORT_NAME io)
add_library(tafoni::io ALIAS tafoni_with_io)
