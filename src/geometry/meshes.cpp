#include "geometry/meshes.h"

#include "geometry/half_edges.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

namespace tafoni {

namespace {

void append(Mesh& mesh, const Mesh& more) {
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    const auto extend = [](auto& values, const auto& added) {
        values.insert(values.end(), added.begin(), added.end());
    };
    extend(mesh.positions, more.positions);
    extend(mesh.normals, more.normals);
    extend(mesh.uvs, more.uvs);
    extend(mesh.tangents, more.tangents);
    for (const auto& [a, b, c] : more.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
}

}  // namespace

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

double reach_from(const glm::dvec3& centre, const Mesh& mesh) {
    double reach = 0;
    for (const glm::vec3& position : mesh.positions)
        reach = std::max(reach, glm::distance(glm::dvec3(position), centre));
    return reach;
}

glm::dvec3 extents_along(const Mesh& mesh, const glm::dmat3& directions) {
    Box box;
    for (const glm::vec3& position : mesh.positions) box.add(glm::dvec3(position) * directions);
    return box.size();
}

glm::dvec3 area_normal(const Mesh& mesh, const Triangle& triangle) {
    const glm::dvec3 first = mesh.positions[triangle[0]];
    return glm::cross(glm::dvec3(mesh.positions[triangle[1]]) - first,
                      glm::dvec3(mesh.positions[triangle[2]]) - first);
}

std::vector<std::uint32_t> places_of(const Mesh& mesh) {
    // Open addressing, in a table that stays under half full.
    const std::size_t mask = std::bit_ceil(2 * mesh.positions.size() + 1) - 1;
    std::vector<std::uint32_t> table(mask + 1, ~0U);
    std::vector<std::uint32_t> places;
    places.reserve(mesh.positions.size());
    for (const glm::vec3& position : mesh.positions) {
        std::uint64_t hash = 0;
        // Adding 0 turns -0 into 0.
        for (int axis = 0; axis < 3; ++axis)
            hash = (hash + std::bit_cast<std::uint32_t>(position[axis] + 0.0F)) * 0x9e3779b97f4a7c15;
        std::size_t slot = hash >> 32 & mask;
        while (table[slot] != ~0U && mesh.positions[table[slot]] != position) slot = (slot + 1) & mask;
        if (table[slot] == ~0U) table[slot] = places.size();
        places.push_back(table[slot]);
    }
    return places;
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
    const std::vector<std::uint32_t> places = places_of(mesh);
    std::vector<Triangle> triangles;
    for (const Triangle& triangle : mesh.triangles) {
        const auto [a, b, c] = Triangle{places[triangle[0]], places[triangle[1]], places[triangle[2]]};
        if (a != b && b != c && c != a) triangles.push_back({a, b, c});
    }
    return compacted(mesh.positions, std::move(triangles));
}

Leaks find_leaks(const Mesh& mesh) {
    const HalfEdges edges(mesh.triangles, mesh.positions.size());
    // For each edge that found no twin, the uses from its lower vertex less those from its higher.
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balances;
    for (HalfEdges::Edge edge = 0; edge < edges.size(); ++edge) {
        const std::uint32_t from = edges.from(edge);
        const std::uint32_t to = edges.to(edge);
        if (edges.twin(edge) == HalfEdges::none) balances[std::minmax(from, to)] += from < to ? 1 : -1;
    }
    Leaks leaks;
    for (const auto& [edge, balance] : balances)
        ++(balance % 2 != 0 ? leaks.open_edges : leaks.contrary_edges);
    return leaks;
}

double signed_volume(const Mesh& mesh) {
    const glm::dvec3 centre = bounds_of(mesh).centre();
    double sum = 0;
    for (const Triangle& triangle : mesh.triangles)
        sum += glm::dot(glm::dvec3(mesh.positions[triangle[0]]) - centre, area_normal(mesh, triangle));
    return sum / 6;
}

void turn_inside_out(Mesh& mesh) {
    for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
    for (glm::vec3& normal : mesh.normals) normal = -normal;
    for (glm::vec4& tangent : mesh.tangents) tangent.w = -tangent.w;
}

std::vector<std::uint32_t> parts_of(std::span<const Triangle> triangles, std::size_t vertices) {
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
    for (std::uint32_t& parent : parents) parent = parents[parent];
    return parents;
}

std::vector<std::uint32_t> first_vertices_of_parts(const Mesh& mesh) {
    const std::vector<std::uint32_t> parents = parts_of(mesh.triangles, mesh.positions.size());
    std::vector<std::uint32_t> firsts;
    for (std::uint32_t vertex = 0; vertex < parents.size(); ++vertex) {
        if (parents[vertex] == vertex) firsts.push_back(vertex);
    }
    return firsts;
}

Scene merged(const Scene& scene, const std::string& name) {
    Scene result = {.origin = scene.origin};
    std::vector<std::shared_ptr<Mesh>> meshes;
    for (const Node& node : scene.nodes) {
        const std::size_t group =
            std::ranges::find(result.nodes, node.material, &Node::material) - result.nodes.begin();
        if (group == meshes.size()) {
            meshes.push_back(std::make_shared<Mesh>());
            result.nodes.push_back(
                {group == 0 ? name : name + '_' + std::to_string(group), meshes.back(), node.material});
        }
        append(*meshes[group], transformed(*node.mesh, node.transform));
    }
    return result;
}

Mesh transformed(Mesh mesh, const Transform& transform) {
    const glm::dmat3 turn = glm::mat3_cast(transform.rotation);
    for (glm::vec3& position : mesh.positions)
        position = transform.translation + turn * glm::dvec3(position) * transform.scale;
    for (glm::vec3& normal : mesh.normals) normal = turn * glm::dvec3(normal);
    for (glm::vec4& tangent : mesh.tangents) tangent = {turn * glm::dvec3(tangent), tangent.w};
    return mesh;
}

}  // namespace tafoni
