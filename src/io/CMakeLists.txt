find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

tafoni_module(io
    SOURCES
        # Reading
        elevation.cpp file_hash.cpp fill_voids.cpp input_file.cpp multigrid.cpp read_ascii_grid.cpp read_csv.cpp
        read_geotiff.cpp read_hgt.cpp read_png.cpp read_survey.cpp resample.cpp survey.cpp table.cpp
        tiff_band.cpp tiff_file.cpp
        # Writing
        fast_deflate.cpp kernels.cpp output_file.cpp png_encoder.cpp records.cpp scene_check.cpp write.cpp
        write_ascii_grid.cpp write_exr.cpp write_geojson.cpp write_glb.cpp write_obj.cpp write_ply.cpp
        write_png.cpp write_raw.cpp write_stl.cpp write_tiff.cpp
    PUBLIC tafoni_asset
    PRIVATE
        hwy::hwy nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::deflate
        PkgConfig::tinygltf PkgConfig::xxhash PNG::PNG TIFF::TIFF)
