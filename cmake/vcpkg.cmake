# vcpkg has no pkg-config file for two libraries that Debian has one for. This gives their targets the same names.

# Its tinygltf is the header alone.
function(tafoni_vcpkg_tinygltf)
    find_path(TAFONI_TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
    file(CONFIGURE OUTPUT tiny_gltf.cpp CONTENT "#include <tiny_gltf.h>\n")
    add_library(tafoni_tinygltf STATIC ${CMAKE_CURRENT_BINARY_DIR}/tiny_gltf.cpp)
    target_compile_definitions(tafoni_tinygltf PRIVATE
        TINYGLTF_IMPLEMENTATION STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
    target_include_directories(tafoni_tinygltf SYSTEM PUBLIC ${TAFONI_TINYGLTF_INCLUDE_DIR})
    set_target_properties(tafoni_tinygltf PROPERTIES POSITION_INDEPENDENT_CODE ON)
    add_library(PkgConfig::tafoni_tinygltf ALIAS tafoni_tinygltf)
endfunction()

# Its Dear ImGui has the backends' headers beside the others.
function(tafoni_vcpkg_imgui)
    find_package(imgui CONFIG REQUIRED)
    foreach(header IN ITEMS imgui_impl_glfw.h imgui_impl_opengl3.h)
        file(CONFIGURE OUTPUT imgui/backends/${header} CONTENT "#include <${header}>\n")
    endforeach()
    add_library(PkgConfig::imgui INTERFACE IMPORTED)
    target_include_directories(PkgConfig::imgui INTERFACE ${CMAKE_CURRENT_BINARY_DIR}/imgui)
    target_link_libraries(PkgConfig::imgui INTERFACE imgui::imgui)
endfunction()

if(TAFONI_IO)
    tafoni_vcpkg_tinygltf()
endif()
if(TAFONI_IO AND TAFONI_PROGRAMS AND TAFONI_VIEWER)
    tafoni_vcpkg_imgui()
endif()
