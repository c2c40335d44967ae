// Closed, welded meshes of simple solids about the origin. None reaches outside the solid that it stands for.
#pragma once

#include <tafoni/asset/figure.h>

#include <span>

namespace tafoni {

/// Corners on an ellipse, oriented. The first lies on X.
Loop oval(const glm::dvec2& half_axes, int corners);

/// Of radius 1, with 20 times 4^subdivisions triangles.
Mesh icosphere(int subdivisions);

Mesh box_mesh(const glm::dvec3& half_sides);

/// Regular, with its corners 1 from the origin.
Mesh tetrahedron();

/// Lying on the ground. `radius` reaches to the middle of the tube.
Mesh torus_mesh(double radius, double tube_radius, int sides);

/// Oriented loops, raised from the ground to `height`.
Mesh prism(std::span<const Loop> loops, double height);

/// A rod with flat ends along at least two distinct points.
Mesh tube(std::span<const glm::dvec3> points, double radius, int sides);

}  // namespace tafoni
