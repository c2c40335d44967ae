tafoni_module(io
    KERNELS kernels.cpp
    PUBLIC tafoni_asset
    PRIVATE
        tafoni_geometry tafoni_gis hwy::hwy $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> OpenEXR::OpenEXR PNG::PNG TIFF::TIFF
        PkgConfig::tafoni_assimp PkgConfig::tafoni_deflate PkgConfig::tafoni_exif PkgConfig::tafoni_rsvg
        PkgConfig::tafoni_tinygltf PkgConfig::tafoni_turbojpeg PkgConfig::tafoni_xxhash)
