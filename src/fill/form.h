// Shapes and containers as plain geometry about the origin. A flat one lies on the ground.
#pragma once

#include <tafoni/fill/params.h>

#include "geometry/meshes.h"

#include <variant>
#include <vector>

namespace tafoni::fill {

/// A segment, circle or sphere of radius 1.
struct Ball {};

/// An ellipse if it has no height.
struct Ellipsoid {
    glm::dvec3 half_axes;
};

/// A rectangle if it has no height.
struct Cuboid {
    glm::dvec3 half_sides;
};

/// A ring or a torus of outer radius 1.
struct Ring {
    double hole;

    /// To the middle of the band or tube, and from there to its surface.
    [[nodiscard]] double radius() const { return (1 + hole) / 2; }
    [[nodiscard]] double tube_radius() const { return (1 - hole) / 2; }
};

/// Outlines and meshes are as `closed_figure` leaves them.
using Form = std::variant<Ball, Ellipsoid, Cuboid, Ring, Outline, Mesh>;

/// For `std::visit`: one function for each form.
template <class... Functions>
struct Cases : Functions... {
    using Functions::operator()...;
};
template <class... Functions>
Cases(Functions...) -> Cases<Functions...>;

int dimensions_of(const Figure& figure);
int dimensions_of(const ShapeParams& shape);

/// One form, or a pebble's several. Each has a bounding radius of 1, but for squares and cubes.
std::vector<Form> forms_of(const ShapeParams& shape, const Random& random);

/// An outline's is its canvas.
Box frame_of(const Figure& figure);

/// The figure with `from` moved to `to`, scaled about there.
Form placed(const Figure& figure, const glm::dvec3& from, const glm::dvec3& to, double scale);

/// Length, area or volume.
double measure_of(const Form& form, int dimensions);

/// The distance from the origin to the farthest point.
double reach_of(const Form& form);

/// A point on each connected part of the boundary.
std::vector<glm::dvec3> boundary_points(const Form& form);

}  // namespace tafoni::fill
