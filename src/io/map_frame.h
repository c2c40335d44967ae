// The affine transform between Tafoni's world (metres, with X east and Z south) and a map's coordinates
// (easting and northing, or longitude and latitude), like GDAL's geotransform.
#pragma once

#include <tafoni/asset/heightfield.h>

#include "geometry/outlines.h"
#include "gis/coordinate_system.h"

namespace tafoni {

/// Whether the system is tied to the Earth or another body, rather than local or unknown.
inline bool has_datum(const std::optional<gis::CoordinateSystem>& system) {
    return system && system->kind != gis::CoordinateSystem::Kind::local;
}

/// (map x, map y) = origin + X * per_x + Z * per_z.
struct MapFrame {
    /// The defaults give map x = X and map y = -Z.
    glm::dvec2 origin = {0, 0};
    glm::dvec2 per_x = {1, 0};
    glm::dvec2 per_z = {0, -1};
    /// Empty if the file names no coordinate system.
    std::optional<gis::CoordinateSystem> system;

    /// World X and Z to map x and y.
    [[nodiscard]] glm::dvec2 at(const glm::dvec2& xz) const { return origin + xz.x * per_x + xz.y * per_z; }
    /// Map x and y to world X and Z, by Cramer's rule.
    [[nodiscard]] glm::dvec2 from_map(const glm::dvec2& on_map) const {
        return glm::dvec2(cross(on_map - origin, per_z), cross(per_x, on_map - origin)) / cross(per_x, per_z);
    }
    [[nodiscard]] bool is_north_up() const {
        return per_x.x > 0 && per_x.y == 0 && per_z.x == 0 && per_z.y < 0;
    }
    [[nodiscard]] bool has_datum() const { return tafoni::has_datum(system); }
    [[nodiscard]] bool is_geographic() const {
        return system && system->kind == gis::CoordinateSystem::Kind::geographic;
    }
    [[nodiscard]] std::optional<int> epsg() const { return system ? system->epsg : std::nullopt; }
};

namespace io {

/// The transform with which a raster is exported. A raster with no georeference of its own gets the default
/// transform, labelled as WGS 84 if it is a planet's map in degrees.
inline MapFrame frame_of(const Georeference& place) {
    if (place.map) return *place.map;
    return {.system = place.in_degrees ? std::optional(gis::wgs84()) : std::nullopt};
}

}  // namespace io

}  // namespace tafoni
