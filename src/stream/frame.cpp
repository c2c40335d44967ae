#include <tafoni/stream/frame.h>

#include "core/float_mode.h"
#include "core/math.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni {
namespace {

/// Triangles overlap by this share, so that no ray slips between two.
constexpr double overlap = 1e-5;

struct Ray {
    glm::dvec3 origin;
    glm::dvec3 direction;
};

bool meets_box(const Ray& ray, const Piece& piece, double within) {
    double entry = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = piece.low[axis] - ray.origin[axis];
        const double high = piece.high[axis] - ray.origin[axis];
        const double pace = ray.direction[axis];
        if (pace == 0 && (low > 0 || high < 0)) return false;
        if (pace == 0) continue;
        entry = std::max(entry, std::min(low / pace, high / pace));
        within = std::min(within, std::max(low / pace, high / pace));
    }
    return entry <= within * (1 + overlap);
}

/// The corners count from the ray's origin. Infinite for a miss.
double distance_to(const glm::dvec3& direction, const glm::dvec3& a, const glm::dvec3& b,
                   const glm::dvec3& c) {
    const glm::dvec3 normal = glm::cross(b - a, c - a);
    const double distance = glm::dot(a, normal) / glm::dot(direction, normal);
    const glm::dvec3 hit = direction * distance;
    const double least = -overlap * glm::dot(normal, normal);
    const auto is_within = [&](const glm::dvec3& from, const glm::dvec3& to) {
        return glm::dot(glm::cross(to - from, hit - from), normal) >= least;
    };
    return distance >= 0 && is_within(a, b) && is_within(b, c) && is_within(c, a) ? distance : INFINITY;
}

double distance_to(const Ray& ray, const Piece& piece) {
    std::array<glm::dvec3, piece_cells + 1> above = {};
    std::array<glm::dvec3, piece_cells + 1> below = {};
    double nearest = INFINITY;
    for (int row = 0; row <= piece_cells; ++row) {
        above = below;
        for (int column = 0; column <= piece_cells; ++column)
            below[column] = piece.vertex(column, row) - ray.origin;
        for (int i = 0; row > 0 && i < piece_cells; ++i) {
            nearest = std::min({nearest, distance_to(ray.direction, above[i], below[i], above[i + 1]),
                                distance_to(ray.direction, above[i + 1], below[i], below[i + 1])});
        }
    }
    return nearest;
}

/// `place` counts in cells from the piece's first vertex.
double weight_at(const Piece& piece, const glm::dvec2& place) {
    const glm::dvec2 share = place / double{piece_cells};
    const auto& weights = piece.weights;
    return math::mix(math::mix<double>(weights[0], weights[1], share.x),
                     math::mix<double>(weights[2], weights[3], share.x), share.y);
}

}  // namespace

glm::dvec3 Piece::vertex(int column, int row) const {
    const double weight = weight_at(*this, {column, row});
    const glm::ivec2 at = first + glm::ivec2(column, row);
    return tile->origin +
           math::mix<glm::dvec3>(tile->targets(at.x, at.y), tile->positions(at.x, at.y), weight);
}

std::span<const TileStone> Piece::stones() const {
    const int index = first.y / piece_cells * tile_pieces + first.x / piece_cells;
    return {tile->stones.data() + tile->stone_starts[index],
            tile->stones.data() + tile->stone_starts[index + 1]};
}

Transform Piece::transform_of(const TileStone& stone) const {
    const double weight = weight_at(*this, stone.at - glm::dvec2(first));
    const auto& [position, turn, scale] = stone.stone.transform;
    return {math::mix(position, stone.target, 1 - weight), turn, stone.is_new ? scale * weight : scale};
}

std::optional<double> cast_ray(const Frame& frame, const glm::dvec3& origin, const glm::dvec3& direction) {
    const StandardFloatMode mode;
    const Ray ray = {origin, direction};
    double nearest = INFINITY;
    for (const Piece& piece : frame.pieces) {
        if (meets_box(ray, piece, nearest)) nearest = std::min(nearest, distance_to(ray, piece));
    }
    return std::isinf(nearest) ? std::nullopt : std::optional(nearest);
}

}  // namespace tafoni
