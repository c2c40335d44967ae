#include "rock/mining/roughen.h"

#include "core/noise.h"
#include "core/vector_math.h"

#include <algorithm>
#include <cassert>

namespace tafoni::rock {
namespace {

/// As fractions of the cap's width: the noise's amplitude at full unevenness, and its wavelength.
constexpr double cap_noise_amplitude = 0.16;
constexpr double cap_noise_wavelength = 0.5;
/// A colliding point's displacement is halved this many times before it is set to 0.
constexpr int max_displacement_halvings = 2;
/// A point needs room to move this many times its displacement, so that no wall is left paper-thin.
constexpr float wall_clearance = 1.5F;

/// Whether the segment crosses the triangle. Touching at a shared corner does not count.
bool segment_hits_triangle(const glm::dvec3& from, const glm::dvec3& to, const Face& face) {
    const glm::dvec3 normal = math::cross(face[1] - face[0], face[2] - face[0]);
    if (math::dot(from - face[0], normal) * math::dot(to - face[0], normal) > 0) return false;
    if (std::ranges::any_of(face, [&](const glm::dvec3& corner) { return corner == from || corner == to; }))
        return false;
    // The segment's line passes through the triangle if it passes all three edges on the same side.
    const auto side = [&](int i) {
        return math::dot(math::cross(face[i] - from, face[(i + 1) % 3] - from), to - from);
    };
    const auto [min_side, max_side] = std::minmax({side(0), side(1), side(2)});
    return min_side >= 0 || max_side <= 0;
}

/// Whether a displaced triangle of the cap collides with a wall: either the two triangles intersect, or a
/// corner would cross the wall in moving from Z = 0 to `wall_clearance` times its displacement.
bool hits_wall(const Face& displaced, const Face& wall) {
    for (int i = 0; i < 3; ++i) {
        const glm::dvec3& corner = displaced[i];
        if (segment_hits_triangle(corner, displaced[(i + 1) % 3], wall) ||
            segment_hits_triangle(wall[i], wall[(i + 1) % 3], displaced))
            return true;
        if (corner.z != 0 && segment_hits_triangle({corner.x, corner.y, 0},
                                                   {corner.x, corner.y, wall_clearance * corner.z}, wall))
            return true;
    }
    return false;
}

struct TriangleBounds {
    glm::vec3 low;
    glm::vec3 high;

    explicit TriangleBounds(const Face& face)
        : low(glm::min(face[0], glm::min(face[1], face[2]))),
          high(glm::max(face[0], glm::max(face[1], face[2]))) {}

    [[nodiscard]] bool overlaps(const TriangleBounds& other) const {
        const glm::vec3 gaps = glm::max(low - other.high, other.low - high);
        return std::max(gaps.x, std::max(gaps.y, gaps.z)) <= 0;
    }
};

/// Tests the triangles that have a `pending` corner. Flags the displaced points of those that hit a wall.
std::vector<bool> colliding_points(const FractureCap& cap, const std::vector<bool>& pending,
                                   std::span<const Face> walls, std::span<const TriangleBounds> wall_bounds) {
    std::vector<bool> colliding(cap.points.size());
    for (const Triangle& triangle : cap.triangles) {
        if (!pending[triangle[0]] && !pending[triangle[1]] && !pending[triangle[2]]) continue;
        const Face face = cap.face_of(triangle);
        // Extend the bounds along Z to cover the corners' movement and its clearance.
        TriangleBounds swept(face);
        swept.low.z = wall_clearance * std::min(swept.low.z, 0.0F);
        swept.high.z = wall_clearance * std::max(swept.high.z, 0.0F);
        for (std::size_t i = 0; i < walls.size(); ++i) {
            if (!swept.overlaps(wall_bounds[i]) || !hits_wall(face, walls[i])) continue;
            for (const std::uint32_t point : triangle)
                colliding[point] = point >= cap.rim_size && cap.points[point].z != 0;
            break;
        }
    }
    return colliding;
}

}  // namespace

double max_displacement(const FractureCap& cap, double unevenness) {
    return unevenness * cap_noise_amplitude * std::sqrt(std::abs(cap.area));
}

void roughen(FractureCap& cap, double unevenness, std::span<const Face> walls, const Random& random) {
    assert(cap.is_valid && cap.area > 0);
    const double amplitude = max_displacement(cap, unevenness);
    const double frequency = 1 / (cap_noise_wavelength * std::sqrt(cap.area));
    std::vector<bool> pending(cap.points.size());
    for (std::size_t i = cap.rim_size; i < cap.points.size(); ++i) {
        glm::dvec3& point = cap.points[i];
        point.z = amplitude *
                  std::clamp(1.5 * fractal_noise(random, point.x * frequency, point.y * frequency, 3, 0.6),
                             -1.0, 1.0);
        pending[i] = true;
    }
    // Pull colliding points back towards the plane until none collides.
    const std::vector<TriangleBounds> wall_bounds(walls.begin(), walls.end());
    for (int round = 0; std::ranges::find(pending, true) != pending.end(); ++round) {
        pending = colliding_points(cap, pending, walls, wall_bounds);
        for (std::size_t i = cap.rim_size; i < cap.points.size(); ++i) {
            if (pending[i]) cap.points[i].z *= round < max_displacement_halvings ? 0.5 : 0;
        }
    }
}

}  // namespace tafoni::rock
