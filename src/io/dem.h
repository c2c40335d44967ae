// The DEM (digital elevation model) that every elevation reader returns, and helpers for its georeference.
// Map coordinates are the file's own x and y (easting and northing, or longitude and latitude). World
// coordinates are Tafoni's, in metres, with X east and Z south. A void is a sample with no data.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/grid_coding.h>
#include <tafoni/asset/image.h>

#include "gis/raster_file.h"
#include "io/map_frame.h"
#include "io/read_state.h"

#include <limits>

namespace tafoni::io {

inline constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

/// The grid of an elevation file, with the metadata needed to turn it into heights in metres.
struct Dem {
    std::string format;  ///< The name shown to the user, such as "GeoTIFF".
    /// North row first. NaN marks no-data.
    Grid<float> values;
    /// Whether the file declares a no-data value, and whether any sample has that value.
    bool declares_no_data = false;
    bool has_declared_voids = false;
    /// The affine transform from (column, row) to map coordinates, if the file is georeferenced.
    std::optional<MapFrame> map;
    /// The map position of the grid's centre, where the cell size is measured.
    glm::dvec2 middle = {0, 0};
    /// The cell size in metres on the ground, if it is known.
    std::optional<Extent<double>> cell;
    /// The projection's shear: how many columns each row starts east of the row above.
    double skew = 0;
    /// Whether the projection showed a mirror image of the ground, so that the columns were reversed.
    bool was_mirrored = false;
    /// A note that explains `cell`, if it came from a conversion or a guess.
    std::string cell_note;
    /// The world X and Z of the first sample. Only files that follow Tafoni's conventions record this.
    std::optional<glm::dvec2> saved_origin;
    /// Whether Tafoni wrote the file, which therefore declares all its voids.
    bool is_own_export = false;
    /// The value that stands for white, if the values are an image's grey levels. Empty if they are heights.
    std::optional<double> white;
    /// Whether the grey levels are the luma of a colour PNG.
    bool colored = false;
    /// The colour image itself. It is kept only for a planet's map, where blue may mark the sea.
    Image colors;
    /// Height in metres = (value * scale + offset) * height_unit.
    double scale = 1;
    double offset = 0;
    std::optional<double> height_unit;
    Notes notes;  ///< Sentences for the user about what was assumed or converted.
    /// Notes that apply only if the values are used as heights, and not as a land/sea mask.
    Notes height_notes;
};

/// The size limit: width * height <= max_dem_side^2.
inline constexpr double max_dem_side = 20000;

/// Allocates an uninitialised grid of the size given in a file's header, after checking the size and the
/// memory budget. The memory is not touched, so a header with a false size costs nothing.
Grid<float> allocate_grid(double width, double height, ReadState& state);

void reverse_rows(Grid<float>& values);

/// The mean absolute difference between samples `columns` and `rows` apart. Differences of `max_difference`
/// or more come from undeclared no-data, and are ignored.
double mean_difference(const Grid<float>& values, int columns, int rows, float max_difference,
                       const Context& context);

/// Sets `dem.map`, and flips the values if necessary so that north is up and west is left.
void set_georeference(Dem& dem, const gis::GridPlacement& placement,
                      const std::optional<gis::CoordinateSystem>& system);

/// The outer edges of a georeferenced DEM, in map coordinates.
Rectangle edges_of(const Dem& dem);

/// Whether the edges are valid longitudes and latitudes, with a degree to spare.
bool fits_degree_range(const Rectangle& edges);

/// Guesses whether a georeferenced DEM with no coordinate system is in degrees rather than metres.
bool seems_in_degrees(const Dem& dem, const Context& context);

/// Sets `dem.cell`, in metres on the ground, and `dem.skew` from the georeference, unless `dem.cell` is set.
void measure_cell(Dem& dem, const Context& context);

}  // namespace tafoni::io
