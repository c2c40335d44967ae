// One function a format. Each reports what the file says, and elevation.cpp makes a heightfield of that.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/grid_coding.h>
#include <tafoni/asset/image.h>
#include <tafoni/core/bounds.h>

#include "io/map_frame.h"

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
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
};

/// A grid may have as many samples as a square of this side.
constexpr double largest_square = 20000;

/// An unset grid of the size that a header gives, if that is a size that can be read. Its memory is not
/// touched, so a header that lies costs nothing.
Grid<float> claimed_grid(double width, double height);

/// Gives the survey cells of so many degrees, centred on `latitude`, in true metres on the WGS84 ellipsoid.
void set_degree_cell(Survey& survey, Extent<double> degrees, double latitude);

/// Picks the reader. `range_given` says that the user takes the file for an image.
Survey read_survey(const std::filesystem::path& path, bool range_given, const GridCoding& coding);

void reverse_rows(Grid<float>& values);

Survey read_geotiff(const std::filesystem::path& path, std::uint64_t file_bytes, bool range_given);
Survey read_png(std::string_view bytes);
/// The heights that a picture's colours stand for, by a legend or an encoding other than shades.
Survey decode_colors(const Image& picture, const GridCoding& coding);
std::optional<ColorEncoding> likely_encoding(const Image& picture);
[[noreturn]] void reject_for_encoding(ColorEncoding likely);
Survey read_exr(std::string_view bytes);
/// Headerless little-endian samples: 16-bit shades, or 32-bit floats.
Survey read_raw(std::string_view bytes, bool floats, std::optional<Extent<int>> samples);

bool is_hgt_size(std::size_t bytes);
/// The bytes are of such a size.
Survey read_hgt(std::string_view bytes, std::string_view file_name);

bool is_ascii_grid(std::string_view text);
Survey read_ascii_grid(std::string_view text);
Survey read_csv(std::string_view text);

}  // namespace tafoni::io
