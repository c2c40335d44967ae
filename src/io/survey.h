// What every reader of elevation gives, and the pieces that they share.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/grid_coding.h>
#include <tafoni/core/bounds.h>

#include "io/map_frame.h"

#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace tafoni::io {

inline constexpr float no_data = std::numeric_limits<float>::quiet_NaN();

/// The grid in an elevation file.
struct Survey {
    std::string format;
    /// North first. NaN where the file marks no data.
    Grid<float> values;
    /// Metres, if the file says.
    std::optional<Extent<double>> cell;
    /// How `cell` was arrived at, where that took a conversion or a guess.
    std::string cell_note;
    /// If the file is in degrees: the longitudes of its western and eastern edges.
    std::optional<Range> longitudes;
    /// If the file says where it lies. Its steps are samples here, not metres.
    std::optional<MapFrame> map;
    /// Set if the values are an image's shades rather than heights: the value of white.
    std::optional<double> white;
    /// Whether those shades are the brightness of a PNG's colours.
    bool colored = false;
    /// Set if those colours would also be fair heights in an encoding that the user did not name.
    std::optional<ColorEncoding> likely_encoding;
    /// A value times `scale`, plus `offset`, is a height in metres.
    double scale = 1;
    double offset = 0;
    std::vector<std::string> notes;
    /// Notes that hold only if the values become heights, and not a land mask.
    std::vector<std::string> height_notes;
};

/// A grid may have as many samples as a square of this side.
inline constexpr double largest_square = 20000;

/// An unset grid of the size that a header gives, if that is a size that can be read. Its memory is not
/// touched, so a header that lies costs nothing.
Grid<float> claimed_grid(double width, double height);

/// Gives the survey cells of so many degrees, centred on `latitude`, in true metres on the WGS84 ellipsoid.
void set_degree_cell(Survey& survey, Extent<double> degrees, double latitude);

void reverse_rows(Grid<float>& values);

}  // namespace tafoni::io
