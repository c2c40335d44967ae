#pragma once

#include <tafoni/asset/figure.h>

#include "geometry/boundary.h"

namespace tafoni::rock {

/// The face that a break leaves, in a frame where the break's plane is Z = 0.
struct Cap {
    /// The corners of the rim's loops in order, and then the inner points.
    std::vector<glm::dvec3> points;
    std::size_t rim_size = 0;
    /// Anticlockwise from +Z.
    std::vector<Triangle> triangles;
    double area = 0;
    /// No triangle is turned over or next to flat.
    bool is_sound = true;

    [[nodiscard]] Face face_of(const Triangle& triangle) const {
        return {points[triangle[0]], points[triangle[1]], points[triangle[2]]};
    }
};

/// No higher than `tolerance`, or than a few millionths of its length.
bool is_flat(const Face& face, double tolerance);

/// Covers oriented loops with well-shaped triangles. Inner points are added about `spacing` apart, if that is
/// not 0. `tolerance` is that of `is_flat`.
Cap flat_cap(std::span<const Loop> rim, double spacing, double tolerance);

}  // namespace tafoni::rock
