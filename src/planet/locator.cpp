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

bool SheetLocator::SphericalTriangle::safely_contains(const glm::dvec3& direction) const {
    // Within this margin of an edge, a fresh search might round into the neighbouring triangle. The cached
    // triangle is not reused there, so results do not depend on the order of the queries.
    constexpr double margin = 1e-6;
    const glm::dvec3 barycentric = weights(direction);
    return std::min({barycentric.x, barycentric.y, barycentric.z}) >
           margin * std::abs(barycentric.x + barycentric.y + barycentric.z);
}

SheetLocator::SphericalTriangle SheetLocator::SphericalTriangle::child_containing(
    const glm::dvec3& direction) const {
    std::array<TriangleCorner, 3> midpoints{};
    for (int k = 0; k < 3; ++k) {
        const TriangleCorner& next = corners[(k + 1) % 3];
        midpoints[k] = {math::normalize(corners[k].direction + next.direction),
                        (corners[k].uv + next.uv) / 2.0};
    }
    // Try the three corner children. If none holds the direction, the central child does.
    for (int k = 0; k < 3; ++k) {
        const TriangleCorner& before = midpoints[(k + 2) % 3];
        if (math::dot(direction, math::cross(midpoints[k].direction, before.direction)) > 0)
            return {corners[k], midpoints[k], before};
    }
    return {midpoints[0], midpoints[1], midpoints[2]};
}

// The search need not descend all the way to `level`. Inside a triangle whose edges span t radians, linear
// interpolation errs by about t^3 / 16 radians. Each descent halves t and so divides the error by 8, which is
// worth three levels. The 6 adds two descents as a margin.
SheetLocator::SheetLocator(int level) : depth_((level + 6) / 3) {
    assert(level >= 0);
    nested_triangles_.reserve(depth_ + 1);
}

void SheetLocator::find(const glm::dvec3& direction, SheetLocation& found) {
    if (nested_triangles_.empty() || !nested_triangles_.back().safely_contains(direction)) descend(direction);
    const SphericalTriangle& triangle = nested_triangles_.back();
    const auto& [a, b, c] = triangle.corners;
    const glm::dvec3 weights = triangle.weights(direction);
    const glm::dvec2 offset =
        ((b.uv - a.uv) * weights.y + (c.uv - a.uv) * weights.z) / (weights.x + weights.y + weights.z);
    found = last_location_;
    found.uv = glm::clamp(a.uv + offset, 0.0, 1.0);
}

void SheetLocator::descend(const glm::dvec3& direction) {
    while (!nested_triangles_.empty() && !nested_triangles_.back().safely_contains(direction))
        nested_triangles_.pop_back();
    if (nested_triangles_.empty()) start_from_face(direction);
    while (nested_triangles_.size() <= depth_)
        nested_triangles_.push_back(nested_triangles_.back().child_containing(direction));

    const SphericalTriangle& triangle = nested_triangles_.back();
    const auto& [a, b, c] = triangle.corners;
    // The gradients of the barycentric weights of b and c, over the flat triangle.
    const glm::dvec3 normal = math::cross(b.direction - a.direction, c.direction - a.direction);
    const glm::dvec3 weight_b_gradient =
        math::cross(normal, a.direction - c.direction) / math::dot(normal, normal);
    const glm::dvec3 weight_c_gradient =
        math::cross(normal, b.direction - a.direction) / math::dot(normal, normal);
    for (int axis = 0; axis < 2; ++axis)
        last_location_.gradients[axis] =
            weight_b_gradient * (b.uv - a.uv)[axis] + weight_c_gradient * (c.uv - a.uv)[axis];
}

/// Starts the descent at the icosahedron face that holds the direction: the one whose centre is nearest.
void SheetLocator::start_from_face(const glm::dvec3& direction) {
    double max_alignment = 0;
    int middle_corner = 1;
    // A sheet's corner k lies at uv = (k & 1, k >> 1). Its two faces share corners 0 and 3.
    for (int face = 0; face < 2 * planet_sheets; ++face) {
        const auto& corners = sheet_corners(face / 2);
        const double alignment = math::dot(direction, corners[0] + corners[3] + corners[1 + face % 2]);
        if (alignment <= max_alignment) continue;
        max_alignment = alignment;
        last_location_.sheet = face / 2;
        middle_corner = 1 + face % 2;
    }
    const auto corner = [&](int index) {
        return TriangleCorner{sheet_corners(last_location_.sheet)[index], {index & 1, index >> 1}};
    };
    nested_triangles_.push_back(middle_corner == 1 ? SphericalTriangle(corner(0), corner(1), corner(3))
                                                   : SphericalTriangle(corner(0), corner(3), corner(2)));
}

}  // namespace tafoni::planet
