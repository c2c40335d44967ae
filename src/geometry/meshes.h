// Measuring and mending triangle meshes.
#pragma once

#include <tafoni/asset/scene.h>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <span>
#include <string_view>
#include <vector>

namespace tafoni {

/// An axis-aligned box. It starts empty.
struct Box {
    glm::dvec3 low = glm::dvec3(1e300);
    glm::dvec3 high = glm::dvec3(-1e300);

    void add(const glm::dvec3& point);
    [[nodiscard]] bool is_empty() const { return low.x > high.x; }
    [[nodiscard]] glm::dvec3 size() const { return high - low; }
    [[nodiscard]] glm::dvec3 centre() const { return (low + high) * 0.5; }
    [[nodiscard]] double radius() const { return glm::distance(low, high) / 2; }
    [[nodiscard]] Box grown(double margin) const { return {low - margin, high + margin}; }
    [[nodiscard]] double distance_to(const glm::dvec3& point) const {
        return glm::distance(point, glm::clamp(point, low, high));
    }
};

/// Why the mesh cannot be read safely, such as "a position is not finite". Empty if it can.
std::string_view flaw_of(const Mesh& mesh);

Box bounds_of(const Mesh& mesh);

/// The distance to its farthest vertex.
double reach_from(const glm::dvec3& centre, const Mesh& mesh);

/// Along the columns of a rotation.
glm::dvec3 extents_along(const Mesh& mesh, const glm::dmat3& directions);

/// Outwards, and twice as long as the triangle's area.
glm::dvec3 area_normal(const Mesh& mesh, const Triangle& triangle);

/// For each vertex, the first that has the same position.
std::vector<std::uint32_t> places_of(const Mesh& mesh);

/// The triangles, over only the positions that they use, numbered by first use.
Mesh compacted(std::span<const glm::vec3> positions, std::vector<Triangle> triangles);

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

/// For each vertex, the first of the connected part that it belongs to.
std::vector<std::uint32_t> parts_of(std::span<const Triangle> triangles, std::size_t vertices);

/// The first vertex of each connected part of a welded mesh.
std::vector<std::uint32_t> first_vertices_of_parts(const Mesh& mesh);

/// One node for each material, in order of first use, with all of that material's meshes in their places.
/// Those must all have the same attributes.
Scene merged(const Scene& scene, const std::string& name);

/// The mesh where `transform` puts it.
Mesh transformed(Mesh mesh, const Transform& transform);

}  // namespace tafoni
