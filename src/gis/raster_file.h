// Reads the metadata and samples of a raster file through GDAL. A band is one channel of a raster. Map
// coordinates are the file's own: easting and northing, or longitude and latitude.
#pragma once

#include <tafoni/asset/grid.h>

#include "gis/coordinate_system.h"

#include <functional>
#include <memory>

namespace tafoni::gis {

/// The map positions of a grid's first sample and of its middle, and the steps between samples.
struct GridPlacement {
    glm::dvec2 first;
    glm::dvec2 per_column;
    glm::dvec2 per_row;
    glm::dvec2 middle;
};

/// The metadata of a raster and of its first band.
struct RasterInfo {
    std::string format;                      ///< The name shown to the user, such as "GeoTIFF".
    Extent<int> size;                        ///< In samples.
    int bands = 1;                           ///< Without alpha.
    std::optional<GridPlacement> placement;  ///< Empty if the file is not georeferenced.
    std::optional<CoordinateSystem> system;
    std::optional<double> no_data;  ///< The sample value that marks missing data.
    /// Height in metres = (sample * scale + offset) * height_unit.
    double scale = 1;
    double offset = 0;
    std::optional<double> height_unit;
    /// The largest possible sample, if the samples are unsigned integers.
    std::optional<double> max_unsigned_value;
    bool is_photograph = false;       ///< Whether the colours were stored as YCbCr.
    bool samples_are_points = false;  ///< PixelIsPoint rather than PixelIsArea.
    /// Whether another version of GDAL would give the same samples.
    bool is_portable = true;
    bool has_control_points = false;  ///< Whether it has ground control points (GCPs).
    /// The variable that was chosen from a netCDF file.
    std::string variable;
};

/// An open raster. Its functions throw an Error of kind `bad_input` with the cause and the fix.
class RasterFile {
public:
    /// Called for each decoded row. It may throw to cancel the read.
    using RowListener = std::function<void(int row)>;

    /// Null if no allowed driver recognises the file.
    static std::unique_ptr<RasterFile> open(const std::filesystem::path& path);
    /// Opens an SRTM tile from memory. `corner` is its south-west corner in whole degrees, which GDAL can
    /// take only from a file name.
    static std::unique_ptr<RasterFile> open_srtm(std::string bytes, const glm::ivec2& corner);

    virtual ~RasterFile() = default;

    [[nodiscard]] virtual const RasterInfo& info() const = 0;

    /// An item of the file's metadata, or an empty string.
    [[nodiscard]] virtual std::string metadata(const char* name) const = 0;

    /// Reads a band, counted from 0. Samples that are no-data, transparent or absent from the file become
    /// NaN.
    virtual void read(int band, GridView<float> samples, const RowListener& on_row) const = 0;

    /// Sets to NaN the samples that a mask band hides. Returns whether any sample changed.
    virtual bool apply_mask(GridView<float> samples, const RowListener& on_row) const = 0;
};

}  // namespace tafoni::gis
