find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

tafoni_module(io
    SOURCES
        file_hash.cpp input_file.cpp kernels.cpp output_file.cpp png_encoder.cpp records.cpp scene_check.cpp
        tiff_file.cpp write.cpp write_ascii_grid.cpp write_exr.cpp write_glb.cpp write_obj.cpp write_ply.cpp
        write_png.cpp write_raw.cpp write_stl.cpp write_tiff.cpp
    PUBLIC tafoni_asset
    PRIVATE hwy::hwy OpenEXR::OpenEXR PkgConfig::tinygltf PkgConfig::xxhash PNG::PNG TIFF::TIFF ZLIB::ZLIB)
