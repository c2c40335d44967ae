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

/// Sets smooth normals without changing the vertices. Those at one position get the same.
void set_smooth_normals(Mesh& mesh);

/// Sets the mesh's tangents, from its normals and unmirrored UVs. They agree closely with those of
/// MikkTSpace, which engines compute for themselves.
void add_tangents(Mesh& mesh);

}  // namespace tafoni
