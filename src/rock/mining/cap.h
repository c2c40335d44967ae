// Triangulates the cross-section that a fracture plane leaves open in a solid.
#pragma once

#include <tafoni/asset/figure.h>

#include "geometry/facet_bvh.h"

namespace tafoni::rock {

/// The face that closes a cut, in a frame where the fracture plane is Z = 0. Its boundary, called the rim, is
/// one or more closed loops.
struct FractureCap {
    /// The `rim_size` vertices of the rim's loops in order, and then the interior points.
    std::vector<glm::dvec3> points;
    std::size_t rim_size = 0;
    /// Indices into `points`, anticlockwise from +Z.
    std::vector<Triangle> triangles;
    double area = 0;
    /// True if no triangle is inverted or degenerate.
    bool is_valid = true;

    [[nodiscard]] Face face_of(const Triangle& triangle) const {
        return {points[triangle[0]], points[triangle[1]], points[triangle[2]]};
    }
};

/// Whether a triangle's height is at most `tolerance`, or a few millionths of its longest edge.
bool is_degenerate(const Face& face, double tolerance);

/// A constrained Delaunay triangulation of oriented loops. Interior points are added about `spacing` apart,
/// unless `spacing` is 0. `tolerance` is passed to `is_degenerate`.
FractureCap triangulate_cap(std::span<const Loop> rim, double spacing, double tolerance);

}  // namespace tafoni::rock
