// The geometry of a space filling's shapes and containers, in local space. 2D geometry lies in the XZ plane.
// A `Figure` is a user's own geometry: an `Outline` (closed polygons, filled by the even-odd rule) or a
// closed mesh.
#pragma once

#include <tafoni/fill/params.h>

#include "geometry/meshes.h"

#include <variant>
#include <vector>

namespace tafoni::fill {

/// A segment, circle or sphere of radius 1.
struct UnitBall {};

/// An ellipsoid, or an ellipse if its Y half-axis is 0.
struct Ellipsoid {
    glm::dvec3 half_axes;
};

/// A box, or a rectangle if its Y half-side is 0.
struct Cuboid {
    glm::dvec3 half_sides;
};

/// A ring or a torus of outer radius 1.
struct Ring {
    /// The inner radius.
    double hole;

    /// The major and minor radius: to the middle of the band or tube, and from there to its surface.
    [[nodiscard]] double radius() const { return (1 + hole) / 2; }
    [[nodiscard]] double tube_radius() const { return (1 - hole) / 2; }
};

/// Outlines and meshes must have passed through `closed_figure`, which orients loops and welds meshes.
using ShapeGeometry = std::variant<UnitBall, Ellipsoid, Cuboid, Ring, Outline, Mesh>;

/// An overload set of lambdas, for `std::visit`.
template <class... Functions>
struct Overloaded : Functions... {
    using Functions::operator()...;
};
template <class... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

int dimensions_of(const Figure& figure);
int dimensions_of(const ShapeParams& shape);

/// A shape's geometry: several random variants for a pebble or a lily, and otherwise one. Each has a bounding
/// radius of 1, except that squares and cubes have a half-side of 1.
std::vector<ShapeGeometry> geometry_variants(const ShapeParams& shape, const Random& random);

/// A mesh's bounding box, or an outline's canvas (the whole picture that it was drawn on).
Box figure_bounds(const Figure& figure);

/// The figure scaled about `from`, and translated so that `from` lands on `to`.
ShapeGeometry transformed_figure(const Figure& figure, const glm::dvec3& from, const glm::dvec3& to,
                                 double scale);

/// Length, area or volume.
double measure_of(const ShapeGeometry& geometry, int dimensions);

/// The distance from the origin to the farthest point.
double bounding_radius_of(const ShapeGeometry& geometry);

/// One point on each connected component of the boundary.
std::vector<glm::dvec3> boundary_points(const ShapeGeometry& geometry);

}  // namespace tafoni::fill
