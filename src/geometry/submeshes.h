// Submeshes: the runs of a mesh's triangles that each have a material of their own.
#pragma once

#include <tafoni/asset/scene.h>

#include <algorithm>
#include <span>

namespace tafoni {

inline std::size_t submesh_count(const Mesh& mesh) {
    return mesh.submesh_starts.size() + 1;
}

std::span<const Triangle> submesh_triangles(const Mesh& mesh, std::size_t submesh);

/// The submesh that holds the triangle of this index.
inline std::size_t submesh_of(const Mesh& mesh, std::size_t triangle) {
    return std::ranges::upper_bound(mesh.submesh_starts, triangle) - mesh.submesh_starts.begin();
}

/// A submesh that has no submaterial takes the main one.
inline const Material& submesh_material(const Material& material, std::size_t submesh) {
    const bool has_own =
        submesh > 0 && submesh <= material.submaterials.size() && material.submaterials[submesh - 1];
    return has_own ? *material.submaterials[submesh - 1] : material;
}

/// One submesh as a mesh of its own, with only the vertices that it uses.
Mesh extract_submesh(const Mesh& mesh, std::size_t submesh);

/// Adds `more`, which has the same attributes and no submeshes, to the mesh's last submesh.
void append_mesh(Mesh& mesh, const Mesh& more);

/// The same as a new submesh. An empty mesh on either side makes none.
void append_submesh(Mesh& mesh, const Mesh& more);

/// The scene with a node for each submesh, for what draws one material a mesh. Meshes that were shared still
/// are.
Scene with_submeshes_split(const Scene& scene);

}  // namespace tafoni
