#pragma once

#include <tafoni/asset/heightfield.h>

#include "geometry/outlines.h"
#include "gis/coordinate_system.h"

namespace tafoni {

/// Whether a system ties a map to a planet or a moon.
inline bool is_on_body(const std::optional<gis::CoordinateSystem>& system) {
    return system && system->kind != gis::CoordinateSystem::Kind::local;
}

struct MapFrame {
    /// The map position of X = Z = 0, and how it moves with each step east and south. The default puts map
    /// x = X and y = -Z.
    glm::dvec2 origin = {0, 0};
    glm::dvec2 per_x = {1, 0};
    glm::dvec2 per_z = {0, -1};
    /// Unset if the file named none.
    std::optional<gis::CoordinateSystem> system;

    [[nodiscard]] glm::dvec2 at(const glm::dvec2& xz) const { return origin + xz.x * per_x + xz.y * per_z; }
    /// The inverse of `at`.
    [[nodiscard]] glm::dvec2 xz_of(const glm::dvec2& on_map) const {
        return glm::dvec2(cross(on_map - origin, per_z), cross(per_x, on_map - origin)) / cross(per_x, per_z);
    }
    [[nodiscard]] bool is_north_up() const {
        return per_x.x > 0 && per_x.y == 0 && per_z.x == 0 && per_z.y < 0;
    }
    [[nodiscard]] bool is_on_body() const { return tafoni::is_on_body(system); }
    [[nodiscard]] bool is_geographic() const {
        return system && system->kind == gis::CoordinateSystem::Kind::geographic;
    }
    [[nodiscard]] std::optional<int> epsg() const { return system ? system->epsg : std::nullopt; }
};

namespace io {

/// The frame that a raster is written in, whether or not it has one.
inline MapFrame frame_of(const Georeference& place) {
    if (place.map) return *place.map;
    return {.system = place.in_degrees ? std::optional(gis::wgs84()) : std::nullopt};
}

}  // namespace io

}  // namespace tafoni
