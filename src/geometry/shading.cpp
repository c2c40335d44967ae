#include "geometry/shading.h"

#include "core/math.h"
#include "geometry/meshes.h"

#include <numeric>

namespace tafoni {
namespace {

constexpr double usual_crease_degrees = 40;
constexpr std::uint32_t none = ~0U;

/// The triangles round each place, in order.
class Fans {
public:
    Fans(const Mesh& mesh, std::span<const std::uint32_t> places)
        : starts_(places.size() + 2), faces_(3 * mesh.triangles.size()) {
        for (const Triangle& triangle : mesh.triangles) {
            for (const std::uint32_t vertex : triangle) ++starts_[places[vertex] + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
            for (const std::uint32_t vertex : mesh.triangles[face])
                faces_[starts_[places[vertex] + 1]++] = face;
        }
    }

    [[nodiscard]] std::span<const std::uint32_t> round(std::uint32_t place) const {
        return {faces_.data() + starts_[place], faces_.data() + starts_[place + 1]};
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> faces_;
};

struct FaceNormal {
    glm::vec3 direction;
    float weight;
};

/// Not yet of unit length.
glm::vec3 corner_normal(const glm::vec3& own, std::span<const std::uint32_t> fan,
                        const std::vector<FaceNormal>& faces, float crease_cosine) {
    glm::vec3 sum(0);
    for (const std::uint32_t face : fan) {
        const auto& [direction, weight] = faces[face];
        sum += direction * (weight * static_cast<float>(glm::dot(own, direction) >= crease_cosine));
    }
    return sum;
}

/// In radians, to a degree or so, between two unit vectors.
float angle_between(const glm::vec3& a, const glm::vec3& b) {
    const float cosine = std::clamp(glm::dot(a, b), -1.0F, 1.0F);
    const float acute = std::sqrt(1 - std::abs(cosine)) * (1.5708F - 0.168F * std::abs(cosine));
    return cosine < 0 ? 3.1416F - acute : acute;
}

}  // namespace

Mesh shaded(const Mesh& mesh, std::span<const std::uint32_t> places, double crease_degrees) {
    const Fans fans(mesh, places);
    std::vector<FaceNormal> faces;
    faces.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        const glm::dvec3 normal = area_normal(mesh, triangle);
        const double area = glm::length(normal);
        faces.push_back({area > 0 ? normal * (1 / area) : normal, static_cast<float>(area)});
    }
    Mesh result = {.triangles = mesh.triangles};
    // For each vertex, a chain of its copies.
    std::vector<std::uint32_t> latest(mesh.positions.size(), none);
    std::vector<std::uint32_t> earlier;
    const auto copy_with = [&](std::uint32_t vertex, const glm::vec3& normal) {
        for (std::uint32_t copy = latest[vertex]; copy != none; copy = earlier[copy]) {
            if (result.normals[copy] == normal) return copy;
        }
        earlier.push_back(std::exchange(latest[vertex], result.positions.size()));
        result.positions.push_back(mesh.positions[vertex]);
        result.normals.push_back(normal);
        if (!mesh.uvs.empty()) result.uvs.push_back(mesh.uvs[vertex]);
        return latest[vertex];
    };
    const auto crease_cosine = static_cast<float>(math::cos(math::radians(crease_degrees)) - 1e-6);
    for (std::size_t face = 0; face < faces.size(); ++face) {
        for (std::uint32_t& vertex : result.triangles[face])
            vertex = copy_with(vertex, corner_normal(faces[face].direction, fans.round(places[vertex]), faces,
                                                     crease_cosine));
    }
    for (glm::vec3& normal : result.normals)
        normal = normal != glm::vec3(0) ? glm::normalize(glm::dvec3(normal)) : glm::dvec3(0, 1, 0);
    return result;
}

Mesh with_normals(const Mesh& mesh) {
    std::vector<std::uint32_t> places(mesh.positions.size());
    std::iota(places.begin(), places.end(), 0);
    return shaded(mesh, places, usual_crease_degrees);
}

void add_tangents(Mesh& mesh) {
    std::vector<glm::vec3> sums(mesh.positions.size(), glm::vec3(0));
    for (const Triangle& triangle : mesh.triangles) {
        std::array<glm::vec3, 3> sides;
        for (int i = 0; i < 3; ++i)
            sides[i] = mesh.positions[triangle[(i + 1) % 3]] - mesh.positions[triangle[i]];
        const auto rise = [&](int side) {
            return mesh.uvs[triangle[side + 1]].y - mesh.uvs[triangle[side]].y;
        };
        const glm::vec3 along_u = sides[1] * rise(0) - sides[0] * rise(1);
        for (glm::vec3& side : sides) side = glm::normalize(side);
        for (int i = 0; i < 3; ++i) {
            const glm::vec3& normal = mesh.normals[triangle[i]];
            const glm::vec3 level = along_u - normal * glm::dot(along_u, normal);
            const float length = glm::length(level);
            if (length > 0)
                sums[triangle[i]] += level * (angle_between(sides[i], -sides[(i + 2) % 3]) / length);
        }
    }
    mesh.tangents.clear();
    mesh.tangents.reserve(sums.size());
    for (std::size_t i = 0; i < sums.size(); ++i)
        mesh.tangents.emplace_back(square_to(mesh.normals[i], sums[i]), 1);
}

}  // namespace tafoni
