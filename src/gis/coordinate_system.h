// Coordinate systems as GDAL and PROJ understand them.
#pragma once

#include <tafoni/core/bounds.h>

#include <glm/vec2.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tafoni::gis {

inline constexpr double foot = 0.3048;
inline constexpr double survey_foot = 1200.0 / 3937;

struct Ellipsoid {
    double radius = 6378137;  ///< At the equator, in metres. The defaults are those of WGS 84.
    double flattening = 1 / 298.257223563;

    bool operator==(const Ellipsoid&) const = default;
};

/// Map coordinates are x and then y: easting and northing, or longitude and latitude.
struct CoordinateSystem {
    enum class Kind { local, projected, geographic };

    Kind kind = Kind::local;
    std::string name;
    /// Of its horizontal part.
    std::string definition;
    std::optional<int> epsg;
    /// Metres in one unit of the map, or degrees if it is geographic.
    double unit = 1;
    /// Metres in one unit of height, if it has a vertical part. Negative for depths.
    std::optional<double> height_unit;
    Ellipsoid ellipsoid;

    /// Heights that name no unit are in feet on a map in feet, and otherwise in metres.
    [[nodiscard]] double likely_height_unit() const {
        return height_unit.value_or(kind != Kind::geographic && (unit == foot || unit == survey_foot) ? unit
                                                                                                      : 1);
    }
};

/// Longitude and latitude on WGS 84. GDAL is not loaded for this.
CoordinateSystem wgs84();

/// From WKT, a code such as EPSG:32632, or a URN. Throws an Error of kind `bad_input` if it is unknown.
CoordinateSystem system_named(const std::string& name);

/// What the .prj beside a file says, if there is one. GDAL is loaded only then.
std::optional<CoordinateSystem> system_beside(const std::filesystem::path& path);

/// Metres in a unit such as "ft", if it is a known one.
std::optional<double> unit_named(std::string_view name);

bool are_same(const CoordinateSystem& a, const CoordinateSystem& b);

/// Degrees of longitude and latitude on the system's own body.
CoordinateSystem degrees_of(const CoordinateSystem& system);

/// Moves points between systems. Those that have no place in `to` become NaN.
void reproject(std::span<glm::dvec2> points, const CoordinateSystem& from, const CoordinateSystem& to);

/// The text of a .prj that names the system, with heights in metres.
std::string prj_naming(const CoordinateSystem& system);

/// The bytes of a GeoTIFF of one sample, a point, whose keys name the system.
std::string geotiff_naming(const CoordinateSystem& system);

}  // namespace tafoni::gis
