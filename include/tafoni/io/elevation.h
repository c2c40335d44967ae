// Reads heightmaps and DEMs.
#pragma once

#include <tafoni/asset/heightfield.h>

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace tafoni {

/// A decoded elevation file.
struct Elevation {
    /// The heights, on square cells in ground metres: no voids, at least 2 x 2, and the north-west node at
    /// (0, 0). Its `place.map` is set if the file is georeferenced.
    Heightfield field;
    std::string format;  ///< Such as "GeoTIFF".
    /// The grid in the file, before any resampling: its size, and its cells in metres.
    Extent<int> file_samples;
    Extent<double> file_cell;
    std::size_t voids_filled = 0;  ///< Samples that had no data, and were filled in.
    /// One sentence for each thing that was assumed, converted, skipped or filled.
    std::vector<std::string> notes;
    /// If Tafoni exported the file: the X and Z that its north-west node has in that world.
    glm::dvec2 origin = {0, 0};
};

/// Reads any format of elevation that docs/files.md lists.
/// Throws an Error of kind `bad_input` that names the file, the cause and the fix.
Elevation read_elevation(const std::filesystem::path& path, const ElevationOptions& options = {});

/// Reads neighbouring tiles of one map as one grid.
Elevation read_elevation_tiles(std::span<const std::filesystem::path> paths,
                               const ElevationOptions& options = {});

}  // namespace tafoni
