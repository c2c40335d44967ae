#include "planet/locator.h"

#include "core/vector_math.h"
#include "planet/directions.h"

#include <glm/common.hpp>

#include <cassert>

namespace tafoni::planet {

SheetLocator::SphericalTriangle::SphericalTriangle(const TriangleCorner& a, const TriangleCorner& b,
                                                   const TriangleCorner& c)
    : corners{a, b, c},
      edge_normals(math::cross(b.direction, c.direction), math::cross(c.direction, a.direction),
                   math::cross(a.direction, b.direction)) {}

inline bool SheetLocator::SphericalTriangle::safely_contains(const glm::dvec3& direction) const {
    // Within this margin of an edge, a fresh search might round into the neighbouring triangle. The cached
    // triangle is not reused there, so results do not depend on the order of the queries.
    constexpr double margin = 1e-6;
    const glm::dvec3 barycentric = weights(direction);
    return std::min({barycentric.x, barycentric.y, barycentric.z}) >
           margin * std::abs(barycentric.x + barycentric.y + barycentric.z);
}

// The search need not descend all the way to `level`. Inside a triangle whose edges span t radians, linear
// interpolation errs by about t^3 / 16 radians. Each descent halves t and so divides the error by 8, which is
// worth three levels. The 6 adds two descents as a margin.
SheetLocator::SheetLocator(int level) : depth_((level + 6) / 3) {
    assert(level >= 0);
    faces_.fill(none);
}

void SheetLocator::find(const glm::dvec3& direction, SheetLocation& found) {
    if (last_ == none || !visited_[last_].triangle.safely_contains(direction)) descend(direction);
    const VisitedTriangle& last = visited_[last_];
    const auto& [a, b, c] = last.triangle.corners;
    const glm::dvec3 weights = last.triangle.weights(direction);
    const glm::dvec2 offset =
        ((b.uv - a.uv) * weights.y + (c.uv - a.uv) * weights.z) / (weights.x + weights.y + weights.z);
    found.sheet = last.sheet;
    found.uv = glm::clamp(a.uv + offset, 0.0, 1.0);
    found.gradients = last.gradients;
}

void SheetLocator::descend(const glm::dvec3& direction) {
    // Scattered queries would otherwise keep triangles that none visits again.
    constexpr std::size_t max_visited = 1024;
    if (visited_.size() > max_visited) {
        visited_.clear();
        faces_.fill(none);
        last_ = none;
    }
    while (last_ != none && !visited_[last_].triangle.safely_contains(direction))
        last_ = visited_[last_].parent;
    if (last_ == none) last_ = face_containing(direction);
    while (visited_[last_].depth < depth_) last_ = child_containing(last_, direction);
}

int SheetLocator::visit(const SphericalTriangle& triangle, int sheet, int parent) {
    VisitedTriangle added = {triangle, sheet, parent == none ? 0 : visited_[parent].depth + 1, parent};
    if (added.depth < depth_) {
        for (int k = 0; k < 3; ++k) {
            const TriangleCorner& from = triangle.corners[k];
            const TriangleCorner& to = triangle.corners[(k + 1) % 3];
            added.midpoints[k] = {math::normalize(from.direction + to.direction), (from.uv + to.uv) / 2.0};
        }
        for (int k = 0; k < 3; ++k)
            added.cuts[k] = math::cross(added.midpoints[k].direction, added.midpoints[(k + 2) % 3].direction);
    } else {
        const auto& [a, b, c] = triangle.corners;
        // The gradients of the barycentric weights of b and c, over the flat triangle.
        const glm::dvec3 normal = math::cross(b.direction - a.direction, c.direction - a.direction);
        const glm::dvec3 weight_b_gradient =
            math::cross(normal, a.direction - c.direction) / math::dot(normal, normal);
        const glm::dvec3 weight_c_gradient =
            math::cross(normal, b.direction - a.direction) / math::dot(normal, normal);
        for (int axis = 0; axis < 2; ++axis)
            added.gradients[axis] =
                weight_b_gradient * (b.uv - a.uv)[axis] + weight_c_gradient * (c.uv - a.uv)[axis];
    }
    visited_.push_back(added);
    return static_cast<int>(visited_.size() - 1);
}

int SheetLocator::child_containing(int parent, const glm::dvec3& direction) {
    const VisitedTriangle& above = visited_[parent];
    // Try the three corner children. If none holds the direction, the central child does.
    int k = 0;
    while (k < 3 && !(math::dot(direction, above.cuts[k]) > 0)) ++k;
    if (above.children[k] != none) return above.children[k];
    const auto& midpoints = above.midpoints;
    const int child =
        visit(k < 3 ? SphericalTriangle(above.triangle.corners[k], midpoints[k], midpoints[(k + 2) % 3])
                    : SphericalTriangle(midpoints[0], midpoints[1], midpoints[2]),
              above.sheet, parent);
    return visited_[parent].children[k] = child;
}

/// The icosahedron's face that holds a direction is the one whose centre is nearest.
int SheetLocator::face_containing(const glm::dvec3& direction) {
    double max_alignment = 0;
    int nearest = 0;
    // A sheet's corner k lies at uv = (k & 1, k >> 1). Its two faces share corners 0 and 3.
    for (int face = 0; face < 2 * planet_sheets; ++face) {
        const auto& corners = sheet_corners(face / 2);
        const double alignment = math::dot(direction, corners[0] + corners[3] + corners[1 + face % 2]);
        if (alignment <= max_alignment) continue;
        max_alignment = alignment;
        nearest = face;
    }
    if (faces_[nearest] != none) return faces_[nearest];
    const auto corner = [&](int index) {
        return TriangleCorner{sheet_corners(nearest / 2)[index], {index & 1, index >> 1}};
    };
    return faces_[nearest] = visit(nearest % 2 == 0 ? SphericalTriangle(corner(0), corner(1), corner(3))
                                                    : SphericalTriangle(corner(0), corner(3), corner(2)),
                                   nearest / 2, none);
}

}  // namespace tafoni::planet
