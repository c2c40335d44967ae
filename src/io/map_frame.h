#pragma once

#include <tafoni/asset/heightfield.h>

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace tafoni {

struct MapFrame {
    /// A coordinate system as GeoTIFF's keys, which are carried along without being understood.
    using Keys = std::map<std::uint16_t, std::variant<std::uint16_t, std::vector<double>, std::string>>;

    /// The map position of X = Z = 0, and how it moves with each step east and south. The default puts map
    /// x = X and y = -Z.
    glm::dvec2 origin = {0, 0};
    glm::dvec2 per_x = {1, 0};
    glm::dvec2 per_z = {0, -1};
    /// Empty for metres on a plane that is nowhere on Earth.
    Keys system;

    [[nodiscard]] glm::dvec2 at(const glm::dvec2& xz) const { return origin + xz.x * per_x + xz.y * per_z; }
    [[nodiscard]] bool is_north_up() const {
        return per_x.x > 0 && per_x.y == 0 && per_z.x == 0 && per_z.y < 0;
    }
};

namespace io {

/// Of WGS 84, in metres. Web Mercator's sphere has it too.
inline constexpr double equatorial_radius = 6378137;

/// Degrees of longitude and latitude on WGS 84.
MapFrame::Keys degree_system();

/// The frame that a raster is written in, whether or not it has one.
MapFrame frame_of(const Georeference& place);

/// A key's value, if that is one code other than "user-defined".
std::optional<int> code_of(const MapFrame::Keys& system, std::uint16_t key);

/// Whether the keys define a coordinate system at all, by a number or by its parts.
bool names_system(const MapFrame::Keys& system);

/// The system's number in the EPSG registry, if it has one.
std::optional<int> epsg_code(const MapFrame::Keys& system);

}  // namespace io

}  // namespace tafoni
