// Measuring and mending triangle meshes.
#pragma once

#include <tafoni/asset/scene.h>

#include <vector>

namespace tafoni {

/// An axis-aligned box. It starts empty.
struct Box {
    glm::dvec3 low = glm::dvec3(1e300);
    glm::dvec3 high = glm::dvec3(-1e300);

    void add(const glm::dvec3& point);
    [[nodiscard]] glm::dvec3 size() const { return high - low; }
    [[nodiscard]] glm::dvec3 centre() const { return (low + high) * 0.5; }
};

Box bounds_of(const Mesh& mesh);

/// Positions and triangles alone, with one vertex a place, numbered by first use. Triangles that then repeat
/// a vertex are dropped.
Mesh welded(const Mesh& mesh);

/// What keeps a welded mesh from enclosing a volume.
struct Leaks {
    std::size_t open_edges = 0;
    /// Edges between faces that disagree about which side is out.
    std::size_t contrary_edges = 0;
};

Leaks find_leaks(const Mesh& mesh);

/// Of a closed mesh. It is negative if the faces look inwards.
double signed_volume(const Mesh& mesh);

void turn_inside_out(Mesh& mesh);

/// The first vertex of each connected part of a welded mesh.
std::vector<std::uint32_t> first_vertices_of_parts(const Mesh& mesh);

/// A welded mesh with normals, smooth except across creases, where vertices are split.
Mesh with_normals(const Mesh& mesh);

/// The mesh where `transform` puts it.
Mesh transformed(Mesh mesh, const Transform& transform);

}  // namespace tafoni
