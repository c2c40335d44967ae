tafoni_module(io
    KERNELS kernels.cpp
    PUBLIC tafoni_asset
    PRIVATE
        tafoni_geometry tafoni_gis hwy::hwy meshoptimizer::meshoptimizer PNG::PNG
        $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> PkgConfig::tafoni_deflate PkgConfig::tafoni_exif
        PkgConfig::tafoni_tiff PkgConfig::tafoni_tinygltf PkgConfig::tafoni_xxhash)

if(EMSCRIPTEN)
    tafoni_leave_out(mesh_materials.cpp read_exr.cpp read_jpeg.cpp read_mesh.cpp svg/*.cpp)
    return()
endif()
tafoni_leave_out(desktop_only.cpp)
target_link_libraries(tafoni_io PRIVATE OpenEXR::OpenEXR PkgConfig::tafoni_assimp PkgConfig::tafoni_turbojpeg)
if(TAFONI_NANOSVG)
    target_link_libraries(tafoni_io PRIVATE NanoSVG::nanosvgrast pugixml::pugixml)
    tafoni_leave_out(svg/librsvg.cpp)
else()
    target_link_libraries(tafoni_io PRIVATE PkgConfig::tafoni_rsvg)
    tafoni_leave_out(svg/nanosvg.cpp svg/reduce.cpp)
endif()
