// What every reader of elevation gives, and the pieces that they share.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/grid_coding.h>
#include <tafoni/asset/image.h>

#include "gis/raster_file.h"
#include "io/intake.h"
#include "io/map_frame.h"

#include <limits>

namespace tafoni::io {

inline constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

/// The grid in an elevation file.
struct Survey {
    std::string format;
    /// North first. NaN where the file marks no data.
    Grid<float> values;
    /// Whether the file declares a value as no-data, and whether any sample has it.
    bool declares_no_data = false;
    bool has_declared_voids = false;
    /// If the file says where it lies. Its steps are samples here, not metres.
    std::optional<MapFrame> map;
    /// The map position at which cells are measured.
    glm::dvec2 middle = {0, 0};
    /// Metres on the ground, if the file says, and the columns by which each row starts east of the last.
    std::optional<Extent<double>> cell;
    double skew = 0;
    /// Whether the map showed the ground as seen from below.
    bool was_mirrored = false;
    /// How `cell` was arrived at, where that took a conversion or a guess.
    std::string cell_note;
    /// Set if Tafoni wrote the file: X and Z of its first sample in that world.
    std::optional<glm::dvec2> origin;
    /// Set if the values are an image's shades rather than heights: the value of white.
    std::optional<double> white;
    /// Whether those shades are the brightness of a PNG's colours. The map of a world keeps these.
    bool colored = false;
    Image colors;
    /// A value times `scale`, plus `offset`, is a height in units of `height_unit` metres.
    double scale = 1;
    double offset = 0;
    std::optional<double> height_unit;
    Notes notes;
    /// Notes that hold only if the values become heights, and not a land mask.
    Notes height_notes;
};

/// A grid may have as many samples as a square of this side.
inline constexpr double largest_square = 20000;

/// An unset grid of the size that a header gives, if that is a size that can be read and that the budget has
/// room for. Its memory is not touched, so a header that lies costs nothing.
Grid<float> claimed_grid(double width, double height, Intake& intake);

void reverse_rows(Grid<float>& values);

/// The mean difference between samples so many columns and rows apart. Those of `tallest` or more lead to
/// no-data that the file does not declare, and are left out.
double mean_change(const Grid<float>& values, int columns, int rows, float tallest, const Context& context);

/// Gives the survey its map, and turns its values north up.
void place_on_map(Survey& survey, const gis::GridPlacement& placement,
                  const std::optional<gis::CoordinateSystem>& system);

/// The outer edges of a survey that has a map.
Rectangle edges_of(const Survey& survey);

/// Whether those edges could be degrees.
bool fits_globe(const Rectangle& edges);

/// Whether a survey with a map but no system is likelier to be in degrees than in metres.
bool seems_in_degrees(const Survey& survey, const Context& context);

/// Sets the cell in true metres, from the map if there is one.
void measure_cell(Survey& survey, const Context& context);

}  // namespace tafoni::io
