// A cell's two sides are converted to 3D vectors in metres, and then measured. For a map in degrees this uses
// the ellipsoid's radii of curvature. For a projected map it uses central differences of the inverse
// projection.
#include "gis/ground_cell.h"

#include "core/math.h"
#include "core/vector_math.h"

#include <glm/vec3.hpp>

#include <array>
#include <cassert>
#include <cmath>

namespace tafoni::gis {
namespace {

/// An ellipsoid's radii of curvature in metres, at a latitude in degrees.
struct CurvatureRadii {
    double prime_vertical;  ///< East to west.
    double meridian;        ///< North to south.
    double eccentricity_squared;

    CurvatureRadii(const Ellipsoid& body, double latitude)
        : eccentricity_squared(body.flattening * (2 - body.flattening)) {
        const double sine = math::sin(math::radians(latitude));
        const double w_squared = 1 - eccentricity_squared * sine * sine;
        prime_vertical = body.radius / std::sqrt(w_squared);
        meridian = prime_vertical * (1 - eccentricity_squared) / w_squared;
    }
};

/// Earth-centred (ECEF) coordinates of a longitude and latitude on the ellipsoid.
glm::dvec3 geocentric(const Ellipsoid& body, const glm::dvec2& degrees) {
    const CurvatureRadii radii(body, degrees.y);
    const double longitude = math::radians(degrees.x);
    const double latitude = math::radians(degrees.y);
    return radii.prime_vertical * glm::dvec3(math::cos(latitude) * math::cos(longitude),
                                             math::cos(latitude) * math::sin(longitude),
                                             (1 - radii.eccentricity_squared) * math::sin(latitude));
}

/// Measures the parallelogram with the sides `across` (to the next column) and `down` (to the next row), in
/// metres. `up` points away from the ground, and is used only to detect mirroring.
GroundCell cell_from_sides(const glm::dvec3& across, const glm::dvec3& down, const glm::dvec3& up) {
    const double width = math::length(across);
    const glm::dvec3 normal = math::cross(down, across);
    const double height = math::length(normal) / width;
    const double shift = math::dot(across, down) / width;
    // A shear of s = shift / height changes a diagonal's length by the fraction s / 2.
    const bool is_sheared = std::abs(shift) > 2 * scale_tolerance * height;
    return {{width, height}, is_sheared ? shift / width : 0, math::dot(normal, up) < 0};
}

/// Measures a cell whose steps are in degrees of longitude and latitude.
GroundCell cell_in_degrees(const Ellipsoid& body, double latitude, const glm::dvec2& per_column,
                           const glm::dvec2& per_row) {
    const CurvatureRadii radii(body, latitude);
    // The radius of the circle of latitude.
    const double parallel_radius = radii.prime_vertical * math::cos(math::radians(latitude));
    const auto to_metres = [&](const glm::dvec2& step) {
        return glm::dvec3(math::radians(step.x) * parallel_radius, math::radians(step.y) * radii.meridian, 0);
    };
    if (per_column.y != 0 || per_row.x != 0)
        return cell_from_sides(to_metres(per_column), to_metres(per_row), {0, 0, 1});
    return {{std::abs(to_metres(per_column).x), std::abs(to_metres(per_row).y)}};
}

/// Measures by central differences in geocentric coordinates, which also work at the poles and across the
/// date line.
std::optional<GroundCell> projected_cell(const CoordinateSystem& system, const glm::dvec2& position,
                                         const glm::dvec2& per_column, const glm::dvec2& per_row) {
    assert(system.kind == CoordinateSystem::Kind::projected);
    constexpr double offset_in_radii = 1e-5;  // The distance to each side: 64 m on the Earth.
    const double offset_cells =
        offset_in_radii * system.ellipsoid.radius / (math::length(per_column) * system.unit);
    std::array points = {position - offset_cells * per_column, position + offset_cells * per_column,
                         position - offset_cells * per_row, position + offset_cells * per_row};
    reproject(points, system, geographic_system_of(system));
    if (!std::isfinite(points[0].x + points[1].x + points[2].x + points[3].x)) return std::nullopt;
    const auto at = [&](int i) { return geocentric(system.ellipsoid, points[i]); };
    return cell_from_sides((at(1) - at(0)) / (2 * offset_cells), (at(3) - at(2)) / (2 * offset_cells), at(0));
}

bool is_near(double a, double b, double tolerance) {
    return std::abs(a / b - 1) <= tolerance;
}

}  // namespace

GroundCell ground_cell(const CoordinateSystem& system, const glm::dvec2& position,
                       const glm::dvec2& per_column, const glm::dvec2& per_row) {
    using enum CoordinateSystem::Kind;
    const double unit = system.unit;
    if (system.kind == geographic)
        return cell_in_degrees(system.ellipsoid, position.y * unit, per_column * unit, per_row * unit);
    const Extent<double> nominal = {math::length(per_column) * unit, math::length(per_row) * unit};
    auto cell =
        system.kind == projected ? projected_cell(system, position, per_column, per_row) : std::nullopt;
    if (!cell) return {nominal};

    auto& [width, height] = cell->size;
    // Resampling would blur more than a small correction gains. So a size near the nominal one is replaced by
    // that, and a nearly square cell becomes a square whose side is within `slack` of both true sides.
    constexpr double slack = 0.8 * scale_tolerance;
    if (is_near(width, nominal.width, scale_tolerance) && is_near(height, nominal.height, scale_tolerance)) {
        cell->size = nominal;
    } else if (is_near(width, height, 2 * slack)) {
        cell->size = {std::clamp(width, height * (1 - slack), height * (1 + slack))};
    }
    return *cell;
}

}  // namespace tafoni::gis
