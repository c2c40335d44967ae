// One function a format. Each reports what the file says, and elevation.cpp makes a heightfield of that.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/bounds.h>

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
    /// Set if the values are an image's shades rather than heights: the value of white.
    std::optional<double> white;
    /// Whether those shades are the brightness of a PNG's colours.
    bool colored = false;
    /// A value times `scale`, plus `offset`, is a height in metres.
    double scale = 1;
    double offset = 0;
    std::vector<std::string> notes;
};

/// An unset grid of the size that a header gives, if that is a size that can be read. Its memory is not
/// touched, so a header that lies costs nothing.
Grid<float> claimed_grid(double width, double height);

/// Gives the survey cells of so many degrees, centred on `latitude`, in true metres on the WGS84 ellipsoid.
void set_degree_cell(Survey& survey, Extent<double> degrees, double latitude);

/// Picks the reader. `range_given` says that the user takes the file for an image.
Survey read_survey(const std::filesystem::path& path, bool range_given);

Survey read_geotiff(const std::filesystem::path& path, std::uint64_t file_bytes, bool range_given);
Survey read_png(std::string_view bytes);

bool is_hgt_size(std::size_t bytes);
/// The bytes are of such a size.
Survey read_hgt(std::string_view bytes, std::string_view file_name);

bool is_ascii_grid(std::string_view text);
Survey read_ascii_grid(std::string_view text);
Survey read_csv(std::string_view text);

}  // namespace tafoni::io
