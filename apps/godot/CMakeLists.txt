# The Godot add-on's native part. TAFONI_GODOT_HEADERS is a folder with the header that Godot writes.
add_library(tafoni_godot MODULE data.cpp extension.cpp generation.cpp stone_batches.cpp stream.cpp variant.cpp)
tafoni_compile(tafoni_godot)
target_include_directories(tafoni_godot PRIVATE ${PROJECT_SOURCE_DIR}/apps)
target_include_directories(tafoni_godot SYSTEM PRIVATE ${TAFONI_GODOT_HEADERS})
target_link_libraries(tafoni_godot PRIVATE tafoni::c glm::glm ${CMAKE_DL_LIBS})
set_target_properties(tafoni_godot PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
tafoni_export_entry(tafoni_godot tafoni_godot_start)
