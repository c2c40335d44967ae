#include "fill/ground/stones.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni::fill::ground {
namespace {

/// Stones of a smaller radius, in pixels, would barely tint a pixel.
constexpr float least_stone_radius = 0.3F;

/// The unit vectors to the corners of a hexagon.
constexpr std::array<glm::vec2, 6> hexagon = {
    {{1, 0}, {0.5F, 0.866F}, {-0.5F, 0.866F}, {-1, 0}, {-0.5F, -0.866F}, {0.5F, -0.866F}}};

/// One side of a shard. A point lies `distance - dot(normal, point)` inside it.
struct ShardSide {
    glm::vec2 normal;
    float distance;
    float shoulder;  ///< The height at which the side turns from a vertical wall to a bevel.
    float slope;     ///< Of the bevel.
};

struct ShardShape {
    std::array<ShardSide, hexagon.size()> sides;
    std::array<Seat, 3> facets;
    glm::vec2 reach = {0, 0};  ///< The extent from the centre along X and Z.
};

ShardShape shard_shape(const PaintedStone& stone, FloatStream& rng) {
    const float length = stone.site.radius;
    const float width = length * stone.breadth;
    const float top = stone.rise * width;
    ShardShape shape;
    std::array<glm::vec2, hexagon.size()> corners;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec2 turned = math::normalize(hexagon[i] + perpendicular(hexagon[i]) * rng.within(0.55F));
        const glm::vec2 local = turned * rng.between(0.85F, 1.15F);
        corners[i] = stone.axis * (local.x * length) + perpendicular(stone.axis) * (local.y * width);
        shape.reach = glm::max(shape.reach, glm::abs(corners[i]));
    }
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const glm::vec2 normal =
            math::normalize(perpendicular(corners[i] - corners[(i + 1) % corners.size()]));
        shape.sides[i] = {normal, math::dot(normal, corners[i]), top * rng.between(0.1F, 0.7F),
                          rng.between(0.6F, 2)};
        if (rng.bernoulli(stone.ramps))
            shape.sides[i] = {normal, shape.sides[i].distance, 0, stone.rise * rng.between(1.1F, 2.2F)};
    }
    for (Seat& facet : shape.facets)
        facet = {top * rng.between(1, 1.25F), rng.in_disc() * (0.7F * stone.rise)};
    return shape;
}

/// Shades a point of a stone, whose `height` above the seat lacks only the fine relief.
void deposit_stone(Texel& texel, const PaintedStone& stone, const StoneTexel& detail, const glm::vec2& offset,
                   float height, float depth) {
    const float top =
        stone.seat.height + math::dot(stone.seat.slope, offset) + height + stone.ruggedness * detail.height;
    if (is_hidden(texel, top)) return;
    deposit(texel, {stone.site.color * detail.tint, top, detail.roughness, stone.site.id},
            std::min(depth + 0.5F, std::min(stone.site.radius, 1.0F)));
}

/// The stone, lowered by the slab's height at its centre, so that it rests on its seat wherever its patch was
/// cut.
PaintedStone seated(PaintedStone stone, const StonePatch& patch) {
    stone.seat.height -= stone.ruggedness * patch({0, 0}).height;
    return stone;
}

}  // namespace

Seat seat_at(const Canvas& canvas, const glm::vec2& centre, float radius) {
    Seat seat = {height_at(canvas, centre)};
    const float middle = seat.height;
    for (const glm::vec2& direction : hexagon) {
        const float height = height_at(canvas, centre + radius * direction);
        seat.height += height;
        seat.slope += direction * (height - middle);
    }
    // A least-squares fit to the seven samples.
    return {seat.height / 7, seat.slope / (3 * std::max(radius, 1.0F))};
}

void paint_shard(Canvas& canvas, const StoneSurface& surface, const PaintedStone& stone, FloatStream& rng) {
    if (stone.site.radius < least_stone_radius) return;
    const ShardShape shape = shard_shape(stone, rng);
    const float raggedness = 0.03F * stone.ruggedness * stone.site.radius * stone.breadth;
    const glm::vec2 reach = shape.reach + 3 * raggedness + 0.5F;
    const StonePatch patch = surface.patch(reach, stone.is_level, rng);
    const PaintedStone placed = seated(stone, patch);
    for_each_texel_near(canvas, stone.site.centre, reach,
                        [&](Texel& texel, const glm::ivec2& step, const glm::vec2& offset) {
                            const StoneTexel& detail = patch(step);
                            const glm::vec2 point = offset + raggedness * detail.warp;
                            float depth = stone.site.radius;
                            float height = stone.site.radius * 2;
                            for (const ShardSide& side : shape.sides) {
                                const float inside = side.distance - math::dot(side.normal, point);
                                depth = std::min(depth, inside);
                                height = std::min(height, side.shoulder + side.slope * inside);
                            }
                            if (depth <= -0.5F) return;
                            for (const Seat& facet : shape.facets)
                                height = std::min(height, facet.height + math::dot(facet.slope, point));
                            deposit_stone(texel, placed, detail, offset, height, depth);
                        });
}

void paint_pebble(Canvas& canvas, const StoneSurface& surface, const PaintedStone& stone, FloatStream& rng) {
    if (stone.site.radius < least_stone_radius) return;
    const float length = stone.site.radius;
    const float width = length * stone.breadth;
    const glm::vec2 along = stone.axis / length;
    const glm::vec2 across = perpendicular(stone.axis) / width;
    // `lobes` makes the outline triangular, and `squareness` squarish.
    const glm::vec2 lobes = 0.2F * rng.in_disc();
    const float squareness = rng.between(-0.1F, 0.6F);
    const float raggedness = 0.05F * stone.ruggedness * width;
    const glm::vec2 long_reach = stone.axis * length;
    const glm::vec2 short_reach = perpendicular(stone.axis) * width;
    const glm::vec2 reach = 1.25F * glm::vec2(math::length(glm::vec2(long_reach.x, short_reach.x)),
                                              math::length(glm::vec2(long_reach.y, short_reach.y))) +
                            2 * raggedness + 0.5F;
    const StonePatch patch = surface.patch(reach, stone.is_level, rng);
    const PaintedStone placed = seated(stone, patch);
    for_each_texel_near(
        canvas, stone.site.centre, reach, [&](Texel& texel, const glm::ivec2& step, const glm::vec2& offset) {
            const StoneTexel& detail = patch(step);
            const glm::vec2 point = offset + raggedness * detail.warp;
            const float u = math::dot(point, along);
            const float v = math::dot(point, across);
            const float circle = u * u + v * v;
            const float bulge = lobes.x * u * (u * u - 3 * v * v) + lobes.y * v * (3 * u * u - v * v) +
                                squareness * u * u * v * v;
            const float inside = 1 - circle + bulge / std::max(circle * circle, 1.0F);
            const float depth = inside * width / 2;
            if (depth > -0.5F)
                deposit_stone(texel, placed, detail, offset,
                              stone.rise * width * std::sqrt(std::max(inside, 0.0F)), depth);
        });
}

}  // namespace tafoni::fill::ground
