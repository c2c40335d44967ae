#include "geometry/meshes.h"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace tafoni {
namespace {

/// Faces that meet at more than 40 degrees make a crease.
constexpr double crease_cosine = 0.766;

/// Outwards, and twice as long as the triangle's area.
glm::dvec3 area_normal(const Mesh& mesh, const Triangle& triangle) {
    const glm::dvec3 first = mesh.positions[triangle[0]];
    return glm::cross(glm::dvec3(mesh.positions[triangle[1]]) - first,
                      glm::dvec3(mesh.positions[triangle[2]]) - first);
}

glm::vec3 corner_normal(const glm::dvec3& own, const std::vector<glm::dvec3>& around) {
    glm::dvec3 sum(0);
    for (const glm::dvec3& other : around) {
        if (glm::dot(own, other) >= crease_cosine * glm::length(own) * glm::length(other)) sum += other;
    }
    return glm::length(sum) > 0 ? glm::normalize(sum) : glm::dvec3(0, 1, 0);
}

}  // namespace

void Box::add(const glm::dvec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
}

Box bounds_of(const Mesh& mesh) {
    Box box;
    for (const glm::vec3& position : mesh.positions) box.add(position);
    return box;
}

Mesh welded(const Mesh& mesh) {
    Mesh joined;
    std::map<std::array<float, 3>, std::uint32_t> numbers;
    for (Triangle triangle : mesh.triangles) {
        const auto same = [&](int a, int b) {
            return mesh.positions[triangle[a]] == mesh.positions[triangle[b]];
        };
        if (same(0, 1) || same(1, 2) || same(2, 0)) continue;
        for (std::uint32_t& vertex : triangle) {
            const glm::vec3& place = mesh.positions[vertex];
            const auto [entry, is_new] = numbers.try_emplace({place.x, place.y, place.z}, numbers.size());
            if (is_new) joined.positions.push_back(place);
            vertex = entry->second;
        }
        joined.triangles.push_back(triangle);
    }
    return joined;
}

Leaks find_leaks(const Mesh& mesh) {
    // For each edge, the uses from its lower vertex less those from its higher.
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> balances;
    for (const Triangle& triangle : mesh.triangles) {
        for (int corner = 0; corner < 3; ++corner) {
            const std::uint32_t from = triangle[corner];
            const std::uint32_t to = triangle[(corner + 1) % 3];
            balances[std::minmax(from, to)] += from < to ? 1 : -1;
        }
    }
    Leaks leaks;
    for (const auto& [edge, balance] : balances) {
        if (balance != 0) ++(balance % 2 != 0 ? leaks.open_edges : leaks.contrary_edges);
    }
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
}

std::vector<std::uint32_t> first_vertices_of_parts(const Mesh& mesh) {
    std::vector<std::uint32_t> parents(mesh.positions.size());
    std::iota(parents.begin(), parents.end(), 0);
    const auto root = [&](std::uint32_t vertex) {
        while (parents[vertex] != vertex) vertex = parents[vertex] = parents[parents[vertex]];
        return vertex;
    };
    for (const Triangle& triangle : mesh.triangles) {
        const Triangle roots = {root(triangle[0]), root(triangle[1]), root(triangle[2])};
        for (const std::uint32_t vertex : roots) parents[vertex] = std::ranges::min(roots);
    }
    std::vector<std::uint32_t> firsts;
    for (std::uint32_t vertex = 0; vertex < parents.size(); ++vertex) {
        if (parents[vertex] == vertex) firsts.push_back(vertex);
    }
    return firsts;
}

Mesh with_normals(const Mesh& mesh) {
    std::vector<std::vector<glm::dvec3>> faces_around(mesh.positions.size());
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t vertex : triangle)
            faces_around[vertex].push_back(area_normal(mesh, triangle));
    }
    Mesh shaded;
    std::vector<std::vector<std::uint32_t>> copies(mesh.positions.size());
    const auto copy_with = [&](std::uint32_t vertex, const glm::vec3& normal) {
        for (const std::uint32_t copy : copies[vertex]) {
            if (shaded.normals[copy] == normal) return copy;
        }
        shaded.positions.push_back(mesh.positions[vertex]);
        shaded.normals.push_back(normal);
        return copies[vertex].emplace_back(shaded.normals.size() - 1);
    };
    for (Triangle triangle : mesh.triangles) {
        const glm::dvec3 own = area_normal(mesh, triangle);
        for (std::uint32_t& vertex : triangle)
            vertex = copy_with(vertex, corner_normal(own, faces_around[vertex]));
        shaded.triangles.push_back(triangle);
    }
    return shaded;
}

Mesh transformed(Mesh mesh, const Transform& transform) {
    const glm::dmat3 turn = glm::mat3_cast(transform.rotation);
    for (glm::vec3& position : mesh.positions)
        position = transform.translation + turn * glm::dvec3(position) * transform.scale;
    for (glm::vec3& normal : mesh.normals) normal = turn * glm::dvec3(normal);
    return mesh;
}

}  // namespace tafoni
