tafoni_module(io
    KERNELS kernels.cpp
    PUBLIC tafoni_asset
    PRIVATE
        tafoni_geometry tafoni_gis hwy::hwy $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> OpenEXR::OpenEXR PNG::PNG
        PkgConfig::tafoni_assimp PkgConfig::tafoni_deflate PkgConfig::tafoni_exif PkgConfig::tafoni_tiff
        PkgConfig::tafoni_tinygltf PkgConfig::tafoni_turbojpeg PkgConfig::tafoni_xxhash)

if(TAFONI_NANOSVG)
    target_link_libraries(tafoni_io PRIVATE NanoSVG::nanosvgrast pugixml::pugixml)
    set_source_files_properties(svg/librsvg.cpp PROPERTIES HEADER_FILE_ONLY ON)
else()
    target_link_libraries(tafoni_io PRIVATE PkgConfig::tafoni_rsvg)
    set_source_files_properties(svg/nanosvg.cpp PROPERTIES HEADER_FILE_ONLY ON)
endif()
