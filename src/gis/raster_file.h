#pragma once

#include <tafoni/asset/grid.h>

#include "gis/coordinate_system.h"

#include <functional>
#include <memory>

namespace tafoni::gis {

/// Where a grid's samples lie on its map.
struct GridPlacement {
    glm::dvec2 first;
    glm::dvec2 per_column;
    glm::dvec2 per_row;
    glm::dvec2 middle;
};

/// What a raster says of itself and of its first band.
struct RasterInfo {
    std::string format;
    Extent<int> size;
    int bands = 1;  ///< Without alpha.
    std::optional<GridPlacement> placement;
    std::optional<CoordinateSystem> system;
    std::optional<double> no_data;
    /// A sample times `scale`, plus `offset`, is a height in units of `height_unit` metres.
    double scale = 1;
    double offset = 0;
    std::optional<double> height_unit;
    /// If the samples are unsigned integers: the greatest that they can hold.
    std::optional<double> full_scale;
    bool is_photograph = false;
    bool samples_are_points = false;
    /// Whether another version of GDAL would give the same samples.
    bool is_portable = true;
    bool has_control_points = false;
    /// In a netCDF file.
    std::string variable;
};

/// A raster that GDAL has opened. Its functions throw an Error of kind `bad_input` with the cause and the
/// fix.
class RasterFile {
public:
    /// Is told of each row that was decoded, and may throw to stop the reading.
    using RowListener = std::function<void(int row)>;

    /// Null if the file is of no format that is allowed.
    static std::unique_ptr<RasterFile> open(const std::filesystem::path& path);
    /// An SRTM tile, given the whole degrees of its south-west corner, which GDAL takes only from a name.
    static std::unique_ptr<RasterFile> open_srtm(std::string bytes, const glm::ivec2& corner);

    virtual ~RasterFile() = default;

    [[nodiscard]] virtual const RasterInfo& info() const = 0;

    /// An item of the file's own metadata, or nothing.
    [[nodiscard]] virtual std::string metadata(const char* name) const = 0;

    /// Reads a band, counted from 0. Samples that are no-data, transparent, or that the file leaves out, are
    /// NaN.
    virtual void read(int band, GridView<float> samples, const RowListener& on_row) const = 0;

    /// Sets to NaN the samples that a mask band hides. Returns whether any was not NaN before.
    virtual bool apply_mask(GridView<float> samples, const RowListener& on_row) const = 0;
};

}  // namespace tafoni::gis
