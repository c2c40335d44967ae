// Closed, welded meshes of simple solids about the origin. Each mesh lies within the exact solid that it
// approximates.
#pragma once

#include <tafoni/asset/figure.h>

#include <span>

namespace tafoni {

/// A polygon of (X, Z) points inscribed in an ellipse. It starts on +X and turns towards +Z.
Loop ellipse_loop(const glm::dvec2& half_axes, int corners);

/// A unit sphere with 20 times 4^subdivisions triangles.
Mesh icosphere(int subdivisions);

Mesh box_mesh(const glm::dvec3& half_sides);

/// A regular tetrahedron whose corners are 1 from the origin.
Mesh tetrahedron();

/// A torus about the Y axis, in `sides` segments. `radius` is measured to the middle of the tube.
Mesh torus_mesh(double radius, double tube_radius, int sides);

/// A polygon in the XZ plane, extruded from Y = 0 to `height`. Outer loops must have positive area, and holes
/// negative.
Mesh prism(std::span<const Loop> loops, double height);

/// A tube with flat ends along a polyline of at least two distinct points.
Mesh tube(std::span<const glm::dvec3> points, double radius, int sides);

}  // namespace tafoni
