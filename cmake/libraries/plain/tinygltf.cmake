archive(tinygltf tinygltf tiny_gltf.cpp)
headers(. tiny_gltf.h)
target_include_directories(tinygltf PRIVATE ${CMAKE_INSTALL_PREFIX}/include/stb)
target_compile_definitions(tinygltf PRIVATE
    STB_IMAGE_IMPLEMENTATION STB_IMAGE_STATIC STB_IMAGE_WRITE_IMPLEMENTATION STB_IMAGE_WRITE_STATIC)
