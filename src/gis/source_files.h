// Lists the files that make up one input, and checks that they are safe for GDAL to open. They are the file
// itself, its sidecars (metadata files beside it) and, for a VRT (GDAL's virtual mosaic, in XML), the source
// rasters that it names.
#pragma once

#include <filesystem>
#include <vector>

namespace tafoni::gis {

struct SourceFiles {
    /// The input's own file comes first. Overviews (downsampled copies) are left out, since a GIS adds them
    /// at will.
    std::vector<std::filesystem::path> paths;
    /// Whether any VRT warps or resamples, which another version of GDAL may do differently.
    bool are_resampled = false;
};

/// The sidecars of a file, such as its .prj, ESRI world file (.tfw) and .aux.xml. GDAL is not loaded for
/// this.
std::vector<std::filesystem::path> sidecars_of(const std::filesystem::path& path);

/// Finds every file that GDAL would open for a raster, checking each before GDAL opens it. Throws an Error of
/// kind `bad_input` for a URL or virtual path, for embedded code, and for a source that is missing or of a
/// format that is not allowed.
SourceFiles checked_sources(const std::filesystem::path& raster);

/// For a VRT, the paths from `checked_sources`. For any other file, the file and its sidecars.
std::vector<std::filesystem::path> source_paths(const std::filesystem::path& path);

}  // namespace tafoni::gis
