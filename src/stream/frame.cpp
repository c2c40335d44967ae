// Queries on a streamed frame of terrain: geomorphed vertices and stones, and ray casts against its
// triangles.
//
// A frame is a list of pieces. A piece is a square of `piece_cells` x `piece_cells` cells of a tile's mesh,
// starting at the vertex `first`. Each vertex is blended from its target (its position on the coarser parent
// tile) at morph weight 0 to its own position at weight 1.
#include <tafoni/stream/frame.h>

#include "core/math.h"
#include "core/vector_math.h"
#include "platform/float_mode.h"

#include <cmath>

namespace tafoni {
namespace {

/// Triangles and boxes are enlarged by this fraction, so that no ray slips between two.
constexpr double ray_tolerance = 1e-5;

struct FrameRay {
    glm::dvec3 origin;
    glm::dvec3 direction;
};

/// The slab test, for the part of the ray before `exit_distance`.
bool ray_hits_bounds(const FrameRay& ray, const Piece& piece, double exit_distance) {
    double entry = 0;
    for (int axis = 0; axis < 3; ++axis) {
        const double low = piece.low[axis] - ray.origin[axis];
        const double high = piece.high[axis] - ray.origin[axis];
        const double direction = ray.direction[axis];
        if (direction == 0 && (low > 0 || high < 0)) return false;
        if (direction == 0) continue;
        entry = std::max(entry, std::min(low / direction, high / direction));
        exit_distance = std::min(exit_distance, std::max(low / direction, high / direction));
    }
    return entry <= exit_distance * (1 + ray_tolerance);
}

/// The corners are relative to the ray's origin. Returns infinity for a miss.
double ray_triangle_distance(const glm::dvec3& direction, const glm::dvec3& a, const glm::dvec3& b,
                             const glm::dvec3& c) {
    const glm::dvec3 normal = math::cross(b - a, c - a);
    const double distance = math::dot(a, normal) / math::dot(direction, normal);
    const glm::dvec3 hit = direction * distance;
    const double min_edge_value = -ray_tolerance * math::dot(normal, normal);
    const auto is_inside_edge = [&](const glm::dvec3& from, const glm::dvec3& to) {
        return math::dot(math::cross(to - from, hit - from), normal) >= min_edge_value;
    };
    return distance >= 0 && is_inside_edge(a, b) && is_inside_edge(b, c) && is_inside_edge(c, a) ? distance
                                                                                                 : INFINITY;
}

double ray_piece_distance(const FrameRay& ray, const Piece& piece) {
    // Two rows of morphed vertices, relative to the ray's origin.
    std::array<glm::dvec3, piece_cells + 1> previous_row = {};
    std::array<glm::dvec3, piece_cells + 1> current_row = {};
    double nearest = INFINITY;
    for (int row = 0; row <= piece_cells; ++row) {
        previous_row = current_row;
        for (int column = 0; column <= piece_cells; ++column)
            current_row[column] = piece.vertex(column, row) - ray.origin;
        for (int i = 0; row > 0 && i < piece_cells; ++i) {
            nearest = std::min(
                {nearest,
                 ray_triangle_distance(ray.direction, previous_row[i], current_row[i], previous_row[i + 1]),
                 ray_triangle_distance(ray.direction, previous_row[i + 1], current_row[i],
                                       current_row[i + 1])});
        }
    }
    return nearest;
}

/// Interpolates the weights at the piece's four corners. `at_cells` is a column and row relative to the
/// piece's first vertex.
double morph_weight_at(const Piece& piece, const glm::dvec2& at_cells) {
    const glm::dvec2 t = at_cells / double{piece_cells};
    const auto& weights = piece.weights;
    return math::mix(math::mix<double>(weights[0], weights[1], t.x),
                     math::mix<double>(weights[2], weights[3], t.x), t.y);
}

}  // namespace

glm::dvec3 Piece::vertex(int column, int row) const {
    const double weight = morph_weight_at(*this, {column, row});
    const glm::ivec2 at = first + glm::ivec2(column, row);
    return tile->origin +
           math::mix<glm::dvec3>(tile->targets(at.x, at.y), tile->positions(at.x, at.y), weight);
}

std::span<const TileStone> Piece::stones() const {
    // A tile's stones are sorted by piece, row by row.
    const int index = first.y / piece_cells * tile_pieces + first.x / piece_cells;
    return {tile->stones.data() + tile->stone_starts[index],
            tile->stones.data() + tile->stone_starts[index + 1]};
}

/// A stone morphs with the ground under it. One that the parent tile lacks (`is_new`) also grows from
/// nothing.
Transform Piece::transform_of(const TileStone& stone) const {
    const double weight = morph_weight_at(*this, stone.at - glm::dvec2(first));
    const auto& [position, rotation, scale] = stone.stone.transform;
    return {math::mix(position, stone.target, 1 - weight), rotation, stone.is_new ? scale * weight : scale};
}

std::optional<double> cast_ray(const Frame& frame, const glm::dvec3& origin, const glm::dvec3& direction) {
    const StandardFloatMode mode;
    const FrameRay ray = {origin, direction};
    double nearest = INFINITY;
    for (const Piece& piece : frame.pieces) {
        if (ray_hits_bounds(ray, piece, nearest)) nearest = std::min(nearest, ray_piece_distance(ray, piece));
    }
    return std::isinf(nearest) ? std::nullopt : std::optional(nearest);
}

}  // namespace tafoni
