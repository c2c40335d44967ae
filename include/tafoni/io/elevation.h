#pragma once

#include <tafoni/asset/heightfield.h>

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace tafoni {

/// An elevation file as it was understood.
struct Elevation {
    /// Square cells in true metres, no voids, at least 2 x 2, with the north-west node at (0, 0). Its
    /// `place.map` is set if the file says where on Earth it lies.
    Heightfield field;
    std::string format;  ///< Such as "GeoTIFF".
    /// The grid in the file, before any resampling: its size, and its cells in metres.
    Extent<int> file_samples;
    Extent<double> file_cell;
    std::size_t voids_filled = 0;
    /// One sentence for each thing that was assumed, converted, skipped or filled.
    std::vector<std::string> notes;
};

/// Reads GeoTIFF, ESRI ASCII, SRTM .hgt, PNG, EXR, raw heights or CSV. A file gives the same bits on every
/// machine.
/// Throws an Error of kind `bad_input` that names the file, the cause and the fix.
Elevation read_elevation(const std::filesystem::path& path, const ElevationOptions& options = {});

}  // namespace tafoni
