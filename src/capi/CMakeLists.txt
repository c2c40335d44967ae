add_library(tafoni_c SHARED
    belt.cpp catalogue.cpp context.cpp data.cpp fracture.cpp ground.cpp guard.cpp heights.cpp parameters.cpp recipe.cpp
    result.cpp settings.cpp streamer.cpp views.cpp)
add_library(tafoni::c ALIAS tafoni_c)
tafoni_compile(tafoni_c)
target_include_directories(tafoni_c PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_definitions(tafoni_c PRIVATE TAFONI_VERSION="${PROJECT_VERSION}")

if(TAFONI_IO)
    target_sources(tafoni_c PRIVATE files.cpp)
    target_link_libraries(tafoni_c PRIVATE tafoni::io)
else()
    target_sources(tafoni_c PRIVATE no_files.cpp)
    target_link_libraries(tafoni_c PRIVATE tafoni::tafoni)
endif()

# No release breaks the ABI, so the library's own number stays 1.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(tafoni_c PROPERTIES OUTPUT_NAME tafoni EXPORT_NAME c SOVERSION 1 LINK_DEPENDS ${exports}
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_link_options(tafoni_c PRIVATE LINKER:--version-script=${exports})
