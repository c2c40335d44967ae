#include "geometry/meshes.h"

#include "core/vector_math.h"
#include "geometry/half_edges.h"
#include "geometry/submeshes.h"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

namespace tafoni {

void Box::add(const glm::dvec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
}

std::string_view flaw_of(const Mesh& mesh) {
    const std::size_t vertices = mesh.positions.size();
    const auto is_finite = [](const glm::vec3& p) {
        return std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z);
    };
    const auto is_in_range = [&](const Triangle& triangle) { return std::ranges::max(triangle) < vertices; };
    if (!mesh.normals.empty() && mesh.normals.size() != vertices)
        return "it needs one normal a vertex, or none";
    if (!mesh.uvs.empty() && mesh.uvs.size() != vertices) return "it needs one UV a vertex, or none";
    if (!mesh.tangents.empty() && (mesh.tangents.size() != vertices || mesh.normals.empty()))
        return "it needs one tangent and normal a vertex, or no tangents";
    if (!mesh.colors.empty() && mesh.colors.size() != vertices)
        return "it needs one colour a vertex, or none";
    if (!mesh.wind.empty() && mesh.wind.size() != vertices)
        return "it needs one wind weight a vertex, or none";
    const std::vector<std::uint32_t>& starts = mesh.submesh_starts;
    if (!starts.empty() && (starts.front() == 0 || starts.back() >= mesh.triangles.size() ||
                            std::ranges::adjacent_find(starts, std::greater_equal()) != starts.end()))
        return "a submesh has no triangles";
    if (!std::ranges::all_of(mesh.positions, is_finite)) return "a position is not finite";
    if (!std::ranges::all_of(mesh.triangles, is_in_range))
        return "a triangle names a vertex that it does not have";
    return "";
}

Box bounds_of(const Mesh& mesh) {
    Box box;
    for (const glm::vec3& position : mesh.positions) box.add(position);
    return box;
}

double bounding_radius(const glm::dvec3& centre, const Mesh& mesh) {
    double radius = 0;
    for (const glm::vec3& position : mesh.positions)
        radius = std::max(radius, math::distance(glm::dvec3(position), centre));
    return radius;
}

glm::dvec3 extents_along(const Mesh& mesh, const glm::dmat3& directions) {
    Box box;
    for (const glm::vec3& position : mesh.positions) box.add(glm::dvec3(position) * directions);
    return box.size();
}

glm::dvec3 area_normal(const Mesh& mesh, const Triangle& triangle) {
    const glm::dvec3 first = mesh.positions[triangle[0]];
    return math::cross(glm::dvec3(mesh.positions[triangle[1]]) - first,
                       glm::dvec3(mesh.positions[triangle[2]]) - first);
}

std::vector<std::uint32_t> position_remap(const Mesh& mesh) {
    // A hash table of vertex indices, with linear probing, that stays under half full. ~0U marks an empty
    // slot.
    const std::size_t mask = std::bit_ceil(2 * mesh.positions.size() + 1) - 1;
    std::vector<std::uint32_t> table(mask + 1, ~0U);
    std::vector<std::uint32_t> remap;
    remap.reserve(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions) {
        std::uint64_t hash = 0;
        // Adding 0 turns -0 into 0.
        for (int axis = 0; axis < 3; ++axis)
            hash = (hash + std::bit_cast<std::uint32_t>(position[axis] + 0.0F)) * 0x9e3779b97f4a7c15;
        std::size_t slot = hash >> 32 & mask;
        while (table[slot] != ~0U && mesh.positions[table[slot]] != position) slot = (slot + 1) & mask;
        if (table[slot] == ~0U) table[slot] = remap.size();
        remap.push_back(table[slot]);
    }
    return remap;
}

Mesh compacted(std::span<const glm::vec3> positions, std::vector<Triangle> triangles) {
    Mesh mesh = {.triangles = std::move(triangles)};
    std::vector<std::uint32_t> numbers(positions.size(), ~0U);
    for (Triangle& triangle : mesh.triangles) {
        for (std::uint32_t& vertex : triangle) {
            if (numbers[vertex] == ~0U) {
                numbers[vertex] = mesh.positions.size();
                mesh.positions.push_back(positions[vertex]);
            }
            vertex = numbers[vertex];
        }
    }
    return mesh;
}

Mesh welded(const Mesh& mesh) {
    const std::vector<std::uint32_t> remap = position_remap(mesh);
    std::vector<Triangle> triangles;
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = Triangle{remap[triangle[0]], remap[triangle[1]], remap[triangle[2]]};
        if (a != b && b != c && c != a) triangles.push_back({a, b, c});
    }
    return compacted(mesh.positions, std::move(triangles));
}

EdgeDefects find_edge_defects(const Mesh& mesh) {
    const HalfEdges edges(mesh.triangles, mesh.positions.size());
    // For each edge that has no twin, its uses from the lower vertex minus its uses from the higher.
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balances;
    for (HalfEdges::Edge edge = 0; edge < edges.size(); ++edge) {
        const std::uint32_t from = edges.from(edge);
        const std::uint32_t to = edges.to(edge);
        if (edges.twin(edge) == HalfEdges::none) balances[std::minmax(from, to)] += from < to ? 1 : -1;
    }
    EdgeDefects defects;
    // An odd balance means that a face is missing. An even one means that two faces run the same way along
    // the edge.
    for (const auto& [edge, balance] : balances)
        ++(balance % 2 != 0 ? defects.open_edges : defects.flipped_edges);
    return defects;
}

double signed_volume(const Mesh& mesh) {
    const glm::dvec3 centre = bounds_of(mesh).centre();
    double sum = 0;
    for (const Triangle& triangle : mesh.triangles)
        sum += math::dot(glm::dvec3(mesh.positions[triangle[0]]) - centre, area_normal(mesh, triangle));
    return sum / 6;
}

void turn_inside_out(Mesh& mesh) {
    for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
    for (glm::vec3& normal : mesh.normals) normal = -normal;
    for (glm::vec4& tangent : mesh.tangents) tangent.w = -tangent.w;
}

std::vector<std::uint32_t> connected_parts(std::span<const Triangle> triangles, std::size_t vertices) {
    // Union-find with path halving. Each root is the lowest vertex of its set.
    std::vector<std::uint32_t> parents(vertices);
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](std::uint32_t vertex) {
        while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
        return vertex;
    };
    for (const Triangle& triangle : triangles) {
        const Triangle roots = {root(triangle[0]), root(triangle[1]), root(triangle[2])};
        for (const std::uint32_t vertex : roots) parents[vertex] = std::ranges::min(roots);
    }
    // A parent's index is never higher than its child's, so one ascending pass reaches the roots.
    for (std::uint32_t& parent : parents) parent = parents[parent];
    return parents;
}

std::vector<std::uint32_t> first_vertices_of_parts(const Mesh& mesh) {
    const std::vector<std::uint32_t> parents = connected_parts(mesh.triangles, mesh.positions.size());
    std::vector<std::uint32_t> firsts;
    for (std::uint32_t vertex = 0; vertex < parents.size(); ++vertex) {
        if (parents[vertex] == vertex) firsts.push_back(vertex);
    }
    return firsts;
}

Scene merged(const Scene& scene, const std::string& name) {
    Scene result = {.origin = scene.origin};
    std::vector<std::shared_ptr<Mesh>> meshes;
    for (const Node& node : with_submeshes_split(scene).nodes) {
        const std::size_t group =
            std::ranges::find(result.nodes, node.material, &Node::material) - result.nodes.begin();
        if (group == meshes.size()) {
            meshes.push_back(std::make_shared<Mesh>());
            result.nodes.push_back(
                {group == 0 ? name : name + '_' + std::to_string(group), meshes.back(), node.material});
        }
        append_mesh(*meshes[group], transformed(*node.mesh, node.transform));
    }
    return result;
}

Mesh transformed(Mesh mesh, const Transform& transform) {
    const glm::dmat3 rotation = math::rotation_matrix(transform.rotation);
    for (glm::vec3& position : mesh.positions)
        position = transform.translation + rotation * glm::dvec3(position) * transform.scale;
    for (glm::vec3& normal : mesh.normals) normal = rotation * glm::dvec3(normal);
    for (glm::vec4& tangent : mesh.tangents) tangent = {rotation * glm::dvec3(tangent), tangent.w};
    return mesh;
}

}  // namespace tafoni
