#include "stream/horizon_map.h"

#include "core/vector_math.h"

#include <glm/common.hpp>

#include <bit>
#include <cmath>

namespace tafoni::stream {
namespace {

constexpr int horizon_bearings = 256;
/// Rings are eight to an octave of distance, from 1 m.
constexpr int horizon_rings = 8 * 15;
/// The ground is read at every this many vertices.
constexpr int horizon_stride = 4;
/// The skyline is lowered by this tangent, which covers the notches between those vertices.
constexpr float horizon_margin = 0.012F;

/// From 0 to `horizon_bearings` round the circle. The "diamond angle" grows with the true one, at from a half
/// to once its rate, and needs no arc tangent.
float bearing_of(const glm::vec3& point) {
    const float share = point.x / (std::abs(point.x) + std::abs(point.z) + 1e-9F);
    return (point.z >= 0 ? 1 - share : 3 + share) * (horizon_bearings / 4.0F);
}

/// A float's exponent and first three bits are its logarithm, near enough.
int ring_of(float distance) {
    return static_cast<int>(std::bit_cast<std::uint32_t>(std::max(distance, 1.0F)) >> 20) - 127 * 8;
}

float level_length(const glm::vec3& point) {
    return std::sqrt(point.x * point.x + point.z * point.z);
}

}  // namespace

HorizonMap::HorizonMap(const Frame& frame, const glm::dvec3& eye, const Datum& datum)
    : eye_(eye), skyline_(horizon_bearings, horizon_rings, INFINITY) {
    const glm::dvec3 up = datum.vertical_at(eye);
    const glm::dvec3 east = perpendicular_to(up, glm::dvec3(1, 0, 0));
    axes_ = {east, up, math::cross(east, up)};
    // Each cell takes its lowest ground, since only that is sure to span it.
    constexpr int side = piece_cells / horizon_stride + 1;
    for (const Piece& piece : frame.pieces) {
        for (int i = 0; piece.in_view && i < side * side; ++i) {
            const glm::vec3 point =
                (piece.vertex(i % side * horizon_stride, i / side * horizon_stride) - eye) * axes_;
            const float distance = level_length(point);
            if (const int ring = ring_of(distance); ring > 0 && ring < horizon_rings) {
                float& lowest = skyline_(static_cast<int>(bearing_of(point)) % horizon_bearings, ring);
                lowest = std::min(lowest, point.y / distance - horizon_margin);
            }
        }
    }
    for (int ring = 0; ring < horizon_rings; ++ring) {
        for (int bearing = 0; bearing < horizon_bearings; ++bearing) {
            float& own = skyline_(bearing, ring);
            own = std::max(std::isinf(own) ? -INFINITY : own,
                           ring > 0 ? skyline_(bearing, ring - 1) : -INFINITY);
        }
    }
}

bool HorizonMap::hides_cylinder(const glm::vec3& top, float radius) const {
    const float distance = level_length(top);
    if (distance < 2 * radius + 2) return false;
    const int ring = std::min(ring_of(distance - radius) - 1, horizon_rings - 1);
    const float elevation = top.y / (top.y > 0 ? distance - radius : distance + radius);
    const float bearing = bearing_of(top) + horizon_bearings;
    const float spread = radius / (distance - radius) * (horizon_bearings / 4.0F);
    for (auto i = static_cast<int>(bearing - spread); i <= static_cast<int>(bearing + spread); ++i) {
        if (elevation > skyline_(i % horizon_bearings, ring)) return false;
    }
    return true;
}

bool HorizonMap::hides(const glm::dvec3& centre, double radius) const {
    return hides_cylinder((centre - eye_) * axes_ + glm::dvec3(0, radius, 0), static_cast<float>(radius));
}

bool HorizonMap::hides(const Piece& piece) const {
    // A box is a poor fit to a piece that is tilted in it, as on a sphere, so the vertices bound it instead.
    const glm::vec3 middle = (piece.vertex(piece_cells / 2, piece_cells / 2) - eye_) * axes_;
    constexpr int side = piece_cells / horizon_stride + 1;
    glm::vec3 top = middle;
    float radius = 0;
    if (!hides_cylinder(middle, 0)) return false;
    for (int i = 0; i < side * side; ++i) {
        const glm::vec3 point =
            (piece.vertex(i % side * horizon_stride, i / side * horizon_stride) - eye_) * axes_;
        top.y = std::max(top.y, point.y);
        radius = std::max(radius, level_length(point - middle));
    }
    // A crag between those vertices may stand about as high as they are apart.
    top.y += radius / side;
    return hides_cylinder(top, radius);
}

}  // namespace tafoni::stream
