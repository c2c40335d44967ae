// The files that make up one input: itself, its sidecars, and the sources of a VRT.
#pragma once

#include <filesystem>
#include <vector>

namespace tafoni::gis {

struct SourceFiles {
    /// The input's own file comes first. Overviews are left out, since a GIS adds them at will.
    std::vector<std::filesystem::path> paths;
    /// Whether a VRT among them warps or resamples, which another version of GDAL may do differently.
    bool are_resampled = false;
};

/// Those that lie beside a file and say how to read it. GDAL is not loaded for this.
std::vector<std::filesystem::path> sidecars_of(const std::filesystem::path& path);

/// Finds every file that GDAL would open for a raster, without letting it open any that is not vetted. Throws
/// an Error of kind `bad_input` for an address, for code, and for a file that is missing or of another
/// format.
SourceFiles vetted_sources(const std::filesystem::path& raster);

/// The paths of `vetted_sources` for a VRT, and for any other file itself and its sidecars.
std::vector<std::filesystem::path> source_paths(const std::filesystem::path& path);

}  // namespace tafoni::gis
