// Measuring, orienting and simplifying polygons with holes. A `Loop` is a closed list of corners in the
// horizontal plane: its 2D points are (X, Z).
#pragma once

#include <tafoni/asset/figure.h>

#include <span>
#include <vector>

namespace tafoni {

inline double cross(const glm::dvec2& a, const glm::dvec2& b) {
    return a.x * b.y - a.y * b.x;
}

/// Convert between a 2D point (X, Z) and a 3D point.
inline glm::dvec3 on_ground(const glm::dvec2& point, double height = 0) {
    return {point.x, height, point.y};
}
inline glm::dvec2 from_above(const glm::dvec3& point) {
    return {point.x, point.z};
}

/// Positive if the loop turns from X towards Z.
double signed_area(const Loop& loop);

double perimeter(const Loop& loop);

Rectangle bounds_of(std::span<const Loop> loops);

/// Where a loop lies among the others.
struct Nesting {
    int depth = 0;    ///< How many loops enclose it. Odd for a hole.
    int parent = -1;  ///< The innermost enclosing loop.
};

std::vector<Nesting> nesting_of(std::span<const Loop> loops);

/// Drops the loops that have no area, and winds the rest so that holes have negative area and the others
/// positive.
std::vector<Loop> oriented(std::vector<Loop> loops);

/// The enclosed area, less the holes, of loops that are wound as `oriented` leaves them.
double area_of(std::span<const Loop> loops);

/// The indices of the points that keep a line within `tolerance` of its course, both ends among them (Douglas
/// and Peucker, 1973). It has at least two points.
std::vector<std::size_t> essential_points(std::span<const glm::dvec3> line, double tolerance);

/// Drops corners while the loop moves by at most `tolerance`.
Loop simplified(const Loop& loop, double tolerance);

}  // namespace tafoni
