// Independent programs that check the files Tafoni writes. Each throws if its program cannot run.
#pragma once

#include <tafoni/asset/grid.h>

#include <filesystem>
#include <string>

namespace tafoni::test {

/// One band of a raster, counted from 1, as GDAL reads it. Throws if GDAL fails or so much as warns.
Grid<float> read_with_gdal(const std::filesystem::path& path, int band = 1);

/// One channel, as the OpenEXR library reads it. Throws unless it holds 32-bit floats.
Grid<float> read_with_openexr(const std::filesystem::path& path, const char* channel = "R");

struct GltfReport {
    int errors = 0;
    int warnings = 0;
    std::string messages;  ///< One line for each error or warning.
};

/// What Khronos's validator finds in a GLB file.
GltfReport validate_gltf(const std::filesystem::path& path);

}  // namespace tafoni::test
