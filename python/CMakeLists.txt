# For `pip install`: the library, beside the modules that load it.
set(library $<IF:$<PLATFORM_ID:Windows>,tafoni.dll,libtafoni.so>)
install(FILES $<TARGET_FILE:tafoni_c> DESTINATION tafoni RENAME ${library} COMPONENT python EXCLUDE_FROM_ALL)

# The Blender add-on is one zip file, with the package and the library inside.
file(GLOB package CONFIGURE_DEPENDS tafoni/*.py)
file(GLOB addon CONFIGURE_DEPENDS tafoni_blender/*.py)
set(zip ${PROJECT_BINARY_DIR}/tafoni_blender.zip)
add_custom_command(OUTPUT ${zip}
    COMMAND ${CMAKE_COMMAND} -E rm -rf tafoni_blender
    COMMAND ${CMAKE_COMMAND} -E make_directory tafoni_blender/tafoni
    COMMAND ${CMAKE_COMMAND} -E copy ${addon} ${PROJECT_SOURCE_DIR}/LICENSE tafoni_blender
    COMMAND ${CMAKE_COMMAND} -E copy ${package} tafoni_blender/tafoni
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:tafoni_c> tafoni_blender/tafoni/${library}
    COMMAND ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip tafoni_blender
    DEPENDS tafoni_c ${package} ${addon}
    COMMENT "Packing the Blender add-on"
    VERBATIM)
add_custom_target(tafoni_blender DEPENDS ${zip})
if(TAFONI_INSTALL)
    include(GNUInstallDirs)
    set_target_properties(tafoni_blender PROPERTIES EXCLUDE_FROM_ALL OFF)
    install(FILES ${zip} DESTINATION ${CMAKE_INSTALL_DATADIR}/tafoni)
endif()
