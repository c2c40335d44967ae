#include "rock/mining/roughen.h"

#include "core/noise.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::rock {
namespace {

/// As shares of the cap's width: the height of its waves at full unevenness, and their length.
constexpr double wave_height = 0.16;
constexpr double wave_length = 0.5;
/// A point that is in the way is halved this often before it is laid flat.
constexpr int most_halvings = 2;
/// A point needs room to move this many times as far as it does, so that no wall is left paper-thin.
constexpr float clearance = 1.5F;

/// Touching at a shared corner does not count.
bool pierces(const glm::dvec3& from, const glm::dvec3& to, const Face& face) {
    const glm::dvec3 normal = glm::cross(face[1] - face[0], face[2] - face[0]);
    if (glm::dot(from - face[0], normal) * glm::dot(to - face[0], normal) > 0) return false;
    if (std::ranges::any_of(face, [&](const glm::dvec3& corner) { return corner == from || corner == to; }))
        return false;
    const auto side = [&](int i) {
        return glm::dot(glm::cross(face[i] - from, face[(i + 1) % 3] - from), to - from);
    };
    const auto [least, most] = std::minmax({side(0), side(1), side(2)});
    return least >= 0 || most <= 0;
}

/// Whether the triangle meets the wall, or its corners did on their way from the plane or would a little
/// further on.
bool collides(const Face& moved, const Face& wall) {
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3& corner = moved[i];
        if (pierces(corner, moved[(i + 1) % 3], wall) || pierces(wall[i], wall[(i + 1) % 3], moved))
            return true;
        if (corner.z != 0 &&
            pierces({corner.x, corner.y, 0}, {corner.x, corner.y, clearance * corner.z}, wall))
            return true;
    }
    return false;
}

struct Bounds {
    glm::vec3 low;
    glm::vec3 high;

    explicit Bounds(const Face& face)
        : low(glm::min(face[0], glm::min(face[1], face[2]))),
          high(glm::max(face[0], glm::max(face[1], face[2]))) {}

    [[nodiscard]] bool meets(const Bounds& other) const {
        const glm::vec3 gaps = glm::max(low - other.high, other.low - high);
        return std::max(gaps.x, std::max(gaps.y, gaps.z)) <= 0;
    }
};

/// Checks the triangles that have an unsettled corner. Returns the inner points of those that meet a wall.
std::vector<bool> points_in_the_way(const Cap& cap, const std::vector<bool>& unsettled,
                                    std::span<const Face> walls, std::span<const Bounds> wall_bounds) {
    std::vector<bool> in_the_way(cap.points.size());
    for (const Triangle& triangle : cap.triangles) {
        if (!unsettled[triangle[0]] && !unsettled[triangle[1]] && !unsettled[triangle[2]]) continue;
        const Face face = cap.face_of(triangle);
        Bounds swept(face);
        swept.low.z = clearance * std::min(swept.low.z, 0.0F);
        swept.high.z = clearance * std::max(swept.high.z, 0.0F);
        for (std::size_t i = 0; i < walls.size(); ++i) {
            if (!swept.meets(wall_bounds[i]) || !collides(face, walls[i])) continue;
            for (const std::uint32_t point : triangle)
                in_the_way[point] = point >= cap.rim_size && cap.points[point].z != 0;
            break;
        }
    }
    return in_the_way;
}

}  // namespace

double roughness_reach(const Cap& cap, double unevenness) {
    return unevenness * wave_height * std::sqrt(std::abs(cap.area));
}

void roughen(Cap& cap, double unevenness, std::span<const Face> walls, const Random& random) {
    const double reach = roughness_reach(cap, unevenness);
    const double frequency = 1 / (wave_length * std::sqrt(cap.area));
    std::vector<bool> unsettled(cap.points.size());
    for (std::size_t i = cap.rim_size; i < cap.points.size(); ++i) {
        glm::dvec3& point = cap.points[i];
        point.z =
            reach * std::clamp(1.5 * fractal_noise(random, point.x * frequency, point.y * frequency, 3, 0.6),
                               -1.0, 1.0);
        unsettled[i] = true;
    }
    const std::vector<Bounds> wall_bounds(walls.begin(), walls.end());
    for (int round = 0; std::ranges::find(unsettled, true) != unsettled.end(); ++round) {
        unsettled = points_in_the_way(cap, unsettled, walls, wall_bounds);
        for (std::size_t i = cap.rim_size; i < cap.points.size(); ++i) {
            if (unsettled[i]) cap.points[i].z *= round < most_halvings ? 0.5 : 0;
        }
    }
}

}  // namespace tafoni::rock
