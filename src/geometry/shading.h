// Vertex normals and tangents for meshes.
#pragma once

#include <tafoni/asset/scene.h>

#include "core/vector_math.h"

#include <span>

namespace tafoni {

/// Gives a mesh its normals, and splits its vertices where faces meet at more than `crease_degrees`. `groups`
/// has a number for each vertex, below the vertex count. Vertices with the same number are shaded as one,
/// such as the copies along a UV seam.
Mesh with_crease_normals(const Mesh& mesh, std::span<const std::uint32_t> groups, double crease_degrees);

/// Gives a welded mesh normals that are smooth except across creases.
Mesh with_normals(const Mesh& mesh);

/// Sets the mesh's tangents, from its normals and unmirrored UVs. They agree closely with those of
/// MikkTSpace, which engines compute for themselves.
void add_tangents(Mesh& mesh);

/// The unit vector perpendicular to the unit `direction` that is nearest to `hint`, or any one if `hint` is
/// parallel to it.
template <class Vector>
Vector perpendicular_to(const Vector& direction, const Vector& hint) {
    const Vector rest = hint - direction * math::dot(hint, direction);
    if (math::length(rest) > 1e-3 * math::length(hint)) return math::normalize(rest);
    return math::normalize(
        math::cross(direction, std::abs(direction.x) < 0.5 ? Vector(1, 0, 0) : Vector(0, 1, 0)));
}

}  // namespace tafoni
