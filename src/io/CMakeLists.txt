find_package(nlohmann_json REQUIRED)
find_package(OpenEXR 3 REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF 4.5 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(rsvg REQUIRED IMPORTED_TARGET librsvg-2.0>=2.52)
pkg_check_modules(tinygltf REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(turbojpeg REQUIRED IMPORTED_TARGET libturbojpeg)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

tafoni_module(io
    SOURCES
        # Reading elevation
        decode_colors.cpp elevation.cpp fill_voids.cpp legend.cpp multigrid.cpp read_ascii_grid.cpp read_csv.cpp
        read_exr.cpp read_geotiff.cpp read_hgt.cpp read_raw.cpp read_survey.cpp resample.cpp survey.cpp
        survey_heights.cpp tiff_band.cpp tiff_file.cpp world_map.cpp
        # Reading figures, paths and pictures
        figures.cpp read_csv_path.cpp read_geojson.cpp read_jpeg.cpp read_mesh.cpp render_svg.cpp trace_picture.cpp
        # Reading both
        file_hash.cpp input_file.cpp read_png.cpp table.cpp
        # Places on the Earth
        geo_keys.cpp map_frame.cpp
        # Writing
        fast_deflate.cpp kernels.cpp output_file.cpp png_encoder.cpp records.cpp scene_check.cpp write.cpp
        write_ascii_grid.cpp write_exr.cpp write_geojson.cpp write_glb.cpp write_obj.cpp write_csv.cpp
        write_ply.cpp write_png.cpp write_raw.cpp write_stl.cpp write_svg.cpp write_tiff.cpp
    PUBLIC tafoni_asset
    PRIVATE
        tafoni_geometry hwy::hwy nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::assimp PkgConfig::deflate
        PkgConfig::rsvg PkgConfig::tinygltf PkgConfig::turbojpeg PkgConfig::xxhash PNG::PNG TIFF::TIFF)
