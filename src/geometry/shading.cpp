#include "geometry/shading.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/meshes.h"

#include <cassert>
#include <numeric>

namespace tafoni {
namespace {

constexpr double default_crease_degrees = 40;
constexpr std::uint32_t no_copy = ~0U;

/// The triangles round each group of vertices, in ascending order.
class VertexFans {
public:
    VertexFans(const Mesh& mesh, std::span<const std::uint32_t> groups)
        : starts_(groups.size() + 2), faces_(3 * mesh.triangles.size()) {
        // A counting sort by group. Group g's count goes in `starts_[g + 2]`, so the prefix sum leaves its
        // start in `starts_[g + 1]`. Filling advances that entry to the group's end, which is the start of
        // group g + 1.
        for (const Triangle& triangle : mesh.triangles) {
            for (const std::uint32_t vertex : triangle) ++starts_[groups[vertex] + 2];
        }
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        for (std::uint32_t face = 0; face < mesh.triangles.size(); ++face) {
            for (const std::uint32_t vertex : mesh.triangles[face])
                faces_[starts_[groups[vertex] + 1]++] = face;
        }
    }

    [[nodiscard]] std::span<const std::uint32_t> around(std::uint32_t group) const {
        return {faces_.data() + starts_[group], faces_.data() + starts_[group + 1]};
    }

private:
    std::vector<std::uint32_t> starts_;
    std::vector<std::uint32_t> faces_;
};

struct FaceNormal {
    glm::vec3 direction;
    float weight;  ///< Twice the face's area.
};

/// The area-weighted sum of the fan's normals that are within the crease angle of `own`. Not normalised.
glm::vec3 corner_normal(const glm::vec3& own, std::span<const std::uint32_t> fan,
                        const std::vector<FaceNormal>& faces, float crease_cosine) {
    glm::vec3 sum(0);
    for (const std::uint32_t face : fan) {
        const auto& [direction, weight] = faces[face];
        sum += direction * (weight * static_cast<float>(math::dot(own, direction) >= crease_cosine));
    }
    return sum;
}

/// Whether each normal of the fan is within an angle of the first.
bool is_within_angle(std::span<const std::uint32_t> fan, const std::vector<FaceNormal>& faces, float cosine) {
    float least = 1;
    for (const std::uint32_t face : fan)
        least = std::min(least, math::dot(faces[fan.front()].direction, faces[face].direction));
    return least >= cosine;
}

/// The angle between two unit vectors, in radians, accurate to about a degree. It uses
///   acos(x) ~ sqrt(1 - x) * (pi / 2 - 0.168 x) for x from 0 to 1.
float angle_between(const glm::vec3& a, const glm::vec3& b) {
    const float cosine = std::clamp(math::dot(a, b), -1.0F, 1.0F);
    const float acute = std::sqrt(1 - std::abs(cosine)) * (1.5708F - 0.168F * std::abs(cosine));
    return cosine < 0 ? 3.1416F - acute : acute;
}

}  // namespace

Mesh with_crease_normals(const Mesh& mesh, std::span<const std::uint32_t> groups, double crease_degrees) {
    assert(groups.size() >= mesh.positions.size());
    const VertexFans fans(mesh, groups);
    std::vector<FaceNormal> faces;
    faces.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        const glm::dvec3 normal = area_normal(mesh, triangle);
        const double area = math::length(normal);
        faces.push_back({area > 0 ? normal * (1 / area) : normal, static_cast<float>(area)});
    }
    Mesh result = {.triangles = mesh.triangles};
    // For each input vertex, a linked list of its copies, one for each distinct normal. `latest` holds the
    // heads, and `earlier` the links.
    std::vector<std::uint32_t> latest(mesh.positions.size(), no_copy);
    std::vector<std::uint32_t> earlier;
    const auto copy_with = [&](std::uint32_t vertex, const glm::vec3& normal) {
        for (std::uint32_t copy = latest[vertex]; copy != no_copy; copy = earlier[copy]) {
            if (result.normals[copy] == normal) return copy;
        }
        earlier.push_back(std::exchange(latest[vertex], result.positions.size()));
        result.positions.push_back(mesh.positions[vertex]);
        result.normals.push_back(normal);
        if (!mesh.uvs.empty()) result.uvs.push_back(mesh.uvs[vertex]);
        return latest[vertex];
    };
    const auto crease_cosine = static_cast<float>(math::cos(math::radians(crease_degrees)) - 1e-6);
    // No crease parts normals that lie within half its angle of one, so all their corners share a normal.
    const auto smooth_cosine = static_cast<float>(math::cos(math::radians(crease_degrees / 2)) + 1e-3);
    std::vector<bool> is_smooth(mesh.positions.size());
    for (std::size_t face = 0; face < faces.size(); ++face) {
        for (std::uint32_t& vertex : result.triangles[face]) {
            if (is_smooth[vertex]) {
                vertex = latest[vertex];
                continue;
            }
            const std::span<const std::uint32_t> fan = fans.around(groups[vertex]);
            if (latest[vertex] == no_copy) is_smooth[vertex] = is_within_angle(fan, faces, smooth_cosine);
            vertex = copy_with(vertex, corner_normal(faces[face].direction, fan, faces, crease_cosine));
        }
    }
    for (glm::vec3& normal : result.normals)
        normal = normal != glm::vec3(0) ? math::normalize(glm::dvec3(normal)) : glm::dvec3(0, 1, 0);
    return result;
}

Mesh with_normals(const Mesh& mesh) {
    std::vector<std::uint32_t> groups(mesh.positions.size());
    std::iota(groups.begin(), groups.end(), 0);
    return with_crease_normals(mesh, groups, default_crease_degrees);
}

void set_smooth_normals(Mesh& mesh) {
    const std::vector<std::uint32_t> groups = position_remap(mesh);
    std::vector<glm::dvec3> sums(groups.size(), glm::dvec3(0));
    for (const Triangle& triangle : mesh.triangles) {
        for (const std::uint32_t vertex : triangle) sums[groups[vertex]] += area_normal(mesh, triangle);
    }
    mesh.normals.clear();
    for (const std::uint32_t group : groups)
        mesh.normals.emplace_back(math::length(sums[group]) > 0 ? math::normalize(sums[group])
                                                                : glm::dvec3(0, 1, 0));
}

void add_tangents(Mesh& mesh) {
    assert(mesh.normals.size() == mesh.positions.size() && mesh.uvs.size() == mesh.positions.size());
    std::vector<glm::vec3> sums(mesh.positions.size(), glm::vec3(0));
    for (const Triangle& triangle : mesh.triangles) {
        std::array<glm::vec3, 3> sides;
        for (int i = 0; i < 3; ++i)
            sides[i] = mesh.positions[triangle[(i + 1) % 3]] - mesh.positions[triangle[i]];
        const auto v_change = [&](int side) {
            return mesh.uvs[triangle[side + 1]].y - mesh.uvs[triangle[side]].y;
        };
        // The direction of increasing U: the combination of two sides along which V does not change.
        const glm::vec3 along_u = sides[1] * v_change(0) - sides[0] * v_change(1);
        for (glm::vec3& side : sides) side = math::normalize(side);
        // Project it into each corner's tangent plane, and weight it by the corner's angle.
        for (int i = 0; i < 3; ++i) {
            const glm::vec3& normal = mesh.normals[triangle[i]];
            const glm::vec3 projected = along_u - normal * math::dot(along_u, normal);
            const float length = math::length(projected);
            if (length > 0)
                sums[triangle[i]] += projected * (angle_between(sides[i], -sides[(i + 2) % 3]) / length);
        }
    }
    mesh.tangents.clear();
    mesh.tangents.reserve(sums.size());
    for (std::size_t i = 0; i < sums.size(); ++i)
        mesh.tangents.emplace_back(perpendicular_to(mesh.normals[i], sums[i]), 1);
}

}  // namespace tafoni
