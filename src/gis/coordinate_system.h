// Coordinate reference systems as plain values, and reprojection through GDAL and PROJ. A system is defined
// by WKT (well-known text) or by a code in the EPSG registry. GDAL is loaded on first use, which is slow.
#pragma once

#include <tafoni/core/bounds.h>

#include <glm/vec2.hpp>

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace tafoni::gis {

/// The international foot and the US survey foot, in metres.
inline constexpr double foot = 0.3048;
inline constexpr double survey_foot = 1200.0 / 3937;

struct Ellipsoid {
    double radius = 6378137;  ///< At the equator, in metres. The defaults are those of WGS 84.
    double flattening = 1 / 298.257223563;

    bool operator==(const Ellipsoid&) const = default;
};

/// Map coordinates are x and then y: easting and northing, or longitude and latitude.
struct CoordinateSystem {
    /// A local system is a flat plane with no place on the Earth. A geographic one is in angles.
    enum class Kind { local, projected, geographic };

    Kind kind = Kind::local;
    std::string name;
    /// The horizontal part, as WKT or an EPSG code.
    std::string definition;
    std::optional<int> epsg;  ///< The EPSG code, if the system has one.
    /// Metres per map unit, or degrees per map unit if the system is geographic.
    double unit = 1;
    /// Metres per unit of height, if the system has a vertical part. Negative for depths.
    std::optional<double> height_unit;
    Ellipsoid ellipsoid;

    /// Heights with no stated unit are taken as feet on a map in feet, and otherwise as metres.
    [[nodiscard]] double likely_height_unit() const {
        return height_unit.value_or(kind != Kind::geographic && (unit == foot || unit == survey_foot) ? unit
                                                                                                      : 1);
    }
};

/// Longitude and latitude on WGS 84. GDAL is not loaded for this.
CoordinateSystem wgs84();

/// Parses WKT, a code such as EPSG:32632, or a URN. Throws an Error of kind `bad_input` if the system is
/// unknown.
CoordinateSystem parse_system(const std::string& name);

/// The system in the .prj beside `path`, if there is one. GDAL is loaded only then.
std::optional<CoordinateSystem> read_prj_sidecar(const std::filesystem::path& path);

/// Metres per unit, for a name such as "ft". Empty if the name is unknown.
std::optional<double> parse_length_unit(std::string_view name);

bool are_same(const CoordinateSystem& a, const CoordinateSystem& b);

/// Longitude and latitude in degrees, on the ellipsoid of `system`.
CoordinateSystem geographic_system_of(const CoordinateSystem& system);

/// Transforms points in place. Points that cannot be transformed become NaN.
void reproject(std::span<glm::dvec2> points, const CoordinateSystem& from, const CoordinateSystem& to);

/// The text of a .prj file for the system, with heights in metres.
std::string prj_text(const CoordinateSystem& system);

/// The bytes of a 1 x 1 PixelIsPoint GeoTIFF in the system, from which a writer can copy the GeoKeys.
std::string geotiff_template(const CoordinateSystem& system);

}  // namespace tafoni::gis
