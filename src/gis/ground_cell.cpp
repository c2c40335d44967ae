#include "gis/ground_cell.h"

#include "core/math.h"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <array>
#include <cmath>

namespace tafoni::gis {
namespace {

/// An ellipsoid's radii of curvature at a latitude.
struct Curvature {
    double prime_vertical;
    double meridian;
    double eccentricity_squared;

    Curvature(const Ellipsoid& body, double latitude)
        : eccentricity_squared(body.flattening * (2 - body.flattening)) {
        const double sine = math::sin(math::radians(latitude));
        const double squeeze = 1 - eccentricity_squared * sine * sine;
        prime_vertical = body.radius / std::sqrt(squeeze);
        meridian = prime_vertical * (1 - eccentricity_squared) / squeeze;
    }
};

glm::dvec3 geocentric(const Ellipsoid& body, const glm::dvec2& degrees) {
    const Curvature radii(body, degrees.y);
    const double longitude = math::radians(degrees.x);
    const double latitude = math::radians(degrees.y);
    return radii.prime_vertical * glm::dvec3(math::cos(latitude) * math::cos(longitude),
                                             math::cos(latitude) * math::sin(longitude),
                                             (1 - radii.eccentricity_squared) * math::sin(latitude));
}

/// `across` and `down` are a cell's sides in space.
GroundCell cell_of(const glm::dvec3& across, const glm::dvec3& down, const glm::dvec3& up) {
    const double width = glm::length(across);
    const glm::dvec3 normal = glm::cross(down, across);
    const double height = glm::length(normal) / width;
    const double shift = glm::dot(across, down) / width;
    // A shear changes a diagonal by half as much.
    const bool is_sheared = std::abs(shift) > 2 * scale_tolerance * height;
    return {{width, height}, is_sheared ? shift / width : 0, glm::dot(normal, up) < 0};
}

GroundCell cell_in_degrees(const Ellipsoid& body, double latitude, const glm::dvec2& per_column,
                           const glm::dvec2& per_row) {
    const Curvature radii(body, latitude);
    const double parallel = radii.prime_vertical * math::cos(math::radians(latitude));
    const auto metres = [&](const glm::dvec2& step) {
        return glm::dvec3(math::radians(step.x) * parallel, math::radians(step.y) * radii.meridian, 0);
    };
    if (per_column.y != 0 || per_row.x != 0) return cell_of(metres(per_column), metres(per_row), {0, 0, 1});
    return {{std::abs(metres(per_column).x), std::abs(metres(per_row).y)}};
}

/// By central differences in space, which hold at the poles and across the date line.
std::optional<GroundCell> projected_cell(const CoordinateSystem& system, const glm::dvec2& place,
                                         const glm::dvec2& per_column, const glm::dvec2& per_row) {
    const double steps = 1e-5 * system.ellipsoid.radius / (glm::length(per_column) * system.unit);
    std::array points = {place - steps * per_column, place + steps * per_column, place - steps * per_row,
                         place + steps * per_row};
    reproject(points, system, degrees_of(system));
    if (!std::isfinite(points[0].x + points[1].x + points[2].x + points[3].x)) return std::nullopt;
    const auto at = [&](int i) { return geocentric(system.ellipsoid, points[i]); };
    return cell_of((at(1) - at(0)) / (2 * steps), (at(3) - at(2)) / (2 * steps), at(0));
}

bool is_near(double a, double b, double tolerance) {
    return std::abs(a / b - 1) <= tolerance;
}

}  // namespace

GroundCell ground_cell(const CoordinateSystem& system, const glm::dvec2& place, const glm::dvec2& per_column,
                       const glm::dvec2& per_row) {
    using enum CoordinateSystem::Kind;
    const double unit = system.unit;
    if (system.kind == geographic)
        return cell_in_degrees(system.ellipsoid, place.y * unit, per_column * unit, per_row * unit);
    const Extent<double> nominal = {glm::length(per_column) * unit, glm::length(per_row) * unit};
    auto cell = system.kind == projected ? projected_cell(system, place, per_column, per_row) : std::nullopt;
    if (!cell) return {nominal};

    auto& [width, height] = cell->size;
    // Nearly square cells are called square, since resampling would blur more than it corrects.
    constexpr double slack = 0.8 * scale_tolerance;
    if (is_near(width, nominal.width, scale_tolerance) && is_near(height, nominal.height, scale_tolerance)) {
        cell->size = nominal;
    } else if (is_near(width, height, 2 * slack)) {
        cell->size = {std::clamp(width, height * (1 - slack), height * (1 + slack))};
    }
    return *cell;
}

}  // namespace tafoni::gis
