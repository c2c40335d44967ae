// Measuring, welding and transforming triangle meshes.
#pragma once

#include <tafoni/asset/scene.h>

#include "core/vector_math.h"

#include <glm/common.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace tafoni {

/// The value of a vertex attribute at barycentric `weights` in a triangle.
template <class T>
T interpolate(const std::vector<T>& values, const Triangle& triangle, const glm::vec3& weights) {
    return values[triangle[0]] * weights.x + values[triangle[1]] * weights.y +
           values[triangle[2]] * weights.z;
}

/// An axis-aligned box. It starts empty.
struct Box {
    glm::dvec3 low = glm::dvec3(1e300);
    glm::dvec3 high = glm::dvec3(-1e300);

    void add(const glm::dvec3& point);
    [[nodiscard]] bool is_empty() const { return low.x > high.x; }
    [[nodiscard]] glm::dvec3 size() const { return high - low; }
    [[nodiscard]] glm::dvec3 centre() const { return (low + high) * 0.5; }
    [[nodiscard]] double radius() const { return math::distance(low, high) / 2; }
    [[nodiscard]] Box grown(double margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] bool overlaps(const Box& other) const {
        return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y &&
               other.low.y <= high.y && low.z <= other.high.z && other.low.z <= high.z;
    }
    [[nodiscard]] double distance_to(const glm::dvec3& point) const {
        return math::distance(point, glm::clamp(point, low, high));
    }
};

/// Why the mesh cannot be read safely, such as "a position is not finite". Empty if it can.
std::string_view flaw_of(const Mesh& mesh);

Box bounds_of(const Mesh& mesh);

/// The distance from `centre` to the mesh's farthest vertex.
double bounding_radius(const glm::dvec3& centre, const Mesh& mesh);

/// The mesh's size along each column of a rotation matrix.
glm::dvec3 extents_along(const Mesh& mesh, const glm::dmat3& directions);

/// The triangle's outward normal, with a length of twice its area.
glm::dvec3 area_normal(const Mesh& mesh, const Triangle& triangle);

/// For each vertex, the index of the first vertex that has the same position.
std::vector<std::uint32_t> position_remap(const Mesh& mesh);

/// A mesh of these triangles that keeps only the positions that they use, renumbered in order of first use.
Mesh compacted(std::span<const glm::vec3> positions, std::vector<Triangle> triangles);

/// Merges vertices that have the same position, renumbers them in order of first use, and drops the triangles
/// that collapse. Keeps only positions and triangles.
Mesh welded(const Mesh& mesh);

/// Counts of the edges that keep a welded mesh from enclosing a volume.
struct EdgeDefects {
    std::size_t open_edges = 0;  ///< Edges on the rim of a hole.
    /// Edges between faces of opposite winding.
    std::size_t flipped_edges = 0;
};

EdgeDefects find_edge_defects(const Mesh& mesh);

/// The volume of a closed mesh. It is negative if the faces point inwards.
double signed_volume(const Mesh& mesh);

void turn_inside_out(Mesh& mesh);

/// For each vertex, the lowest vertex index in its *part*: its connected component.
std::vector<std::uint32_t> connected_parts(std::span<const Triangle> triangles, std::size_t vertices);

/// The first vertex of each connected part of a welded mesh.
std::vector<std::uint32_t> first_vertices_of_parts(const Mesh& mesh);

/// Merges the scene into one node for each material, in order of first use, with the transforms applied. The
/// nodes are called `name`, `name_1` and so on. Meshes that are merged must have the same attributes.
Scene merged(const Scene& scene, const std::string& name);

/// The mesh with `transform` applied.
Mesh transformed(Mesh mesh, const Transform& transform);

}  // namespace tafoni
