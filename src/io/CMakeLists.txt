tafoni_module(io
    SOURCES
        # Reading elevation
        decode_colors.cpp elevation.cpp fill_voids.cpp join_tiles.cpp land_mask.cpp legend.cpp multigrid.cpp read_ascii_grid.cpp
        read_csv.cpp read_exr.cpp read_raster.cpp read_raw.cpp read_survey.cpp read_xyz.cpp resample.cpp sketch.cpp
        survey.cpp survey_heights.cpp undeclared_voids.cpp world_map.cpp world_warp.cpp
        # Reading figures, paths and pictures
        exif.cpp figures.cpp place_lines.cpp read_csv_path.cpp read_jpeg.cpp read_mesh.cpp read_vectors.cpp render_svg.cpp
        trace_picture.cpp
        # Reading both
        file_hash.cpp input_file.cpp intake.cpp point_table.cpp read_png.cpp table.cpp
        # Writing
        disk.cpp file_lock.cpp
        fast_deflate.cpp kernels.cpp output_file.cpp png_encoder.cpp records.cpp scene_check.cpp tiff_file.cpp write.cpp
        write_ascii_grid.cpp write_exr.cpp write_geojson.cpp glb_container.cpp write_glb.cpp write_obj.cpp write_csv.cpp
        write_ply.cpp write_png.cpp write_raw.cpp write_stl.cpp write_svg.cpp write_tiff.cpp
    PUBLIC tafoni_asset
    PRIVATE
        tafoni_geometry tafoni_gis hwy::hwy $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> OpenEXR::OpenEXR PNG::PNG TIFF::TIFF
        PkgConfig::tafoni_assimp PkgConfig::tafoni_deflate PkgConfig::tafoni_exif PkgConfig::tafoni_rsvg
        PkgConfig::tafoni_tinygltf PkgConfig::tafoni_turbojpeg PkgConfig::tafoni_xxhash)
