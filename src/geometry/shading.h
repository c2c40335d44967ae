// Normals and tangents.
#pragma once

#include <tafoni/asset/scene.h>

#include <glm/geometric.hpp>

#include <span>

namespace tafoni {

/// Gives a mesh its normals, and splits its vertices where faces meet at more than `crease_degrees`. Vertices
/// with the same number in `places`, which has one a vertex, are shaded as one.
Mesh shaded(const Mesh& mesh, std::span<const std::uint32_t> places, double crease_degrees);

/// A welded mesh with normals, smooth except across creases.
Mesh with_normals(const Mesh& mesh);

/// For a mesh with normals and unmirrored UVs. They agree closely with those of MikkTSpace, which engines
/// compute for themselves.
void add_tangents(Mesh& mesh);

/// A unit vector square to a unit vector: the nearest to `hint`, if that is not along it.
template <class Vector>
Vector square_to(const Vector& direction, const Vector& hint) {
    const Vector rest = hint - direction * glm::dot(hint, direction);
    if (glm::length(rest) > 1e-3 * glm::length(hint)) return glm::normalize(rest);
    return glm::normalize(
        glm::cross(direction, std::abs(direction.x) < 0.5 ? Vector(1, 0, 0) : Vector(0, 1, 0)));
}

}  // namespace tafoni
