// SRTM tiles: a square of big-endian int16 that covers one degree, named after its south-west corner.
#include "core/text.h"
#include "io/readers.h"

#include <algorithm>

namespace tafoni::io {
namespace {

constexpr int coarse_side = 1201;
constexpr int fine_side = 3601;
constexpr std::int16_t void_mark = -32768;

constexpr std::size_t tile_bytes(std::size_t side) {
    return side * side * sizeof(std::int16_t);
}

/// Longitude and latitude, from a name that holds something like N44W072.
std::optional<glm::dvec2> south_west_corner(std::string_view file_name) {
    constexpr std::string_view pattern = "n00e000";
    const auto fits = [](char letter, char wanted) {
        if (wanted == '0') return letter >= '0' && letter <= '9';
        return letter == wanted || letter == (wanted == 'n' ? 's' : 'w');
    };
    const std::string name = lower_case(file_name);
    const auto corner = std::search(name.begin(), name.end(), pattern.begin(), pattern.end(), fits);
    if (corner == name.end()) return std::nullopt;
    const int north = 10 * (corner[1] - '0') + (corner[2] - '0');
    const int east = 100 * (corner[4] - '0') + 10 * (corner[5] - '0') + (corner[6] - '0');
    return glm::dvec2(corner[3] == 'e' ? east : -east, corner[0] == 'n' ? north : -north);
}

}  // namespace

bool is_hgt_size(std::size_t bytes) {
    return bytes == tile_bytes(coarse_side) || bytes == tile_bytes(fine_side);
}

Survey read_hgt(std::string_view bytes, std::string_view file_name) {
    const int side = bytes.size() == tile_bytes(fine_side) ? fine_side : coarse_side;
    Survey survey = {.format = "SRTM", .values = Grid<float>(side, side)};
    const auto* next = reinterpret_cast<const std::uint8_t*>(bytes.data());
    for (float& value : survey.values) {
        const auto height = static_cast<std::int16_t>(next[0] << 8 | next[1]);
        value = height == void_mark ? no_data : static_cast<float>(height);
        next += 2;
    }

    const double step = 1.0 / (side - 1);
    if (const auto corner = south_west_corner(file_name)) {
        set_degree_cell(survey, {step}, corner->y + 0.5);
        survey.map = {*corner + glm::dvec2(0, 1), {step, 0}, {0, -step}, degree_system()};
    } else {
        set_degree_cell(survey, {step}, 0);
        survey.cell_note += " The name gives no latitude: name the tile like N44W072.hgt, or give --cell.";
    }
    return survey;
}

}  // namespace tafoni::io
