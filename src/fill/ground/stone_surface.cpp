#include "fill/ground/stone_surface.h"

#include "asset/srgb.h"
#include "fill/ground/spline_maps.h"
#include "rock/slab.h"

#include <algorithm>
#include <bit>

namespace tafoni::fill::ground {
namespace {

/// Limits a tint's brightness and saturation, since vivid lichen would be a landmark in each repeat of a
/// tile.
glm::vec3 muted(const glm::vec3& tint) {
    const float grey = std::min((tint.r + tint.g + tint.b) / 3, 1.55F);
    return glm::clamp(tint, 0.72F * grey, 1.15F * grey);
}

/// `radius` is the rock's, in pixels.
rock::Slab slab_of(const Plot& plot, int side, float radius, float lichen) {
    const double strata = plot.strata;
    const RockRelief relief = {.facets = 0.75,
                               .roughness = 0.75,
                               .foliation = 0.1 + 0.5 * strata,
                               .strata = 0.3 * strata,
                               .cracks = 0.3};
    const RockStone stone = {.color = srgb_color(plot.mean_color * 1.15F),
                             .second_color = srgb_color(plot.mean_color * glm::vec3(0.86F, 0.84F, 0.82F)),
                             .stain = srgb_color(plot.mean_color * glm::vec3(0.92F, 0.8F, 0.66F)),
                             .variety = 0,
                             .speckle = 0.36 - 0.22 * strata,
                             .grain = 0.6 / radius,
                             .banding = 0.7 * strata,
                             .veins = 0,
                             .lichen = 0.45 * lichen,
                             .gloss = 0.12};
    const rock::Bedding bedding = {{0, 0, -1}, rock::elongation_of(relief)};
    return {.first = {0, 0},
            .end = {side, side},
            .spacing = 1 / radius,
            .normal_y = 0.5F,
            .relief = {relief, bedding, RandomStream(plot.random.fork("slab relief"))},
            .shader = {stone, bedding, RandomStream(plot.random.fork("slab paint"))}};
}

}  // namespace

StoneSurface::StoneSurface(const Plot& plot, float rock_radius, float lichen) {
    const float radius = std::max(rock_radius * plot.unit, 1.0F);
    // The cap keeps the slab to fewer texels than the canvas has, unless both are tiny.
    const auto shorter_side = static_cast<unsigned>(std::min(plot.canvas.width(), plot.canvas.height()));
    const auto side = static_cast<int>(
        std::min(std::bit_ceil(static_cast<unsigned>(2.5F * radius)), std::bit_floor(shorter_side)));
    slab_ = {side, side};
    const Grid<float> warp_x =
        noise_map({side, side}, plot.random.fork("warp x"), glm::vec2(0.1F * radius), 4, 0.55F);
    const Grid<float> warp_z =
        noise_map({side, side}, plot.random.fork("warp z"), glm::vec2(0.1F * radius), 4, 0.55F);
    glm::dvec3 albedo_sum(1e-6);
    rock::bake_slab(slab_of(plot, side, radius, lichen), [&](const rock::SlabTile& baked) {
        throw_if_stopped(plot.context);
        for (int i = 0; i < baked.tile.baked(); ++i) {
            const glm::ivec2 at = baked.tile.texel(i);
            const glm::vec3 albedo = baked.material.albedo[i];
            slab_(at.x, at.y) = {albedo,
                                 baked.heights[i] * radius,
                                 baked.material.roughness[i],
                                 {warp_x(at.x, at.y), warp_z(at.x, at.y)}};
            albedo_sum += albedo;
        }
    });
    const glm::vec3 per_mean = static_cast<double>(slab_.size()) / albedo_sum;
    for (StoneTexel& texel : slab_) texel.tint = muted(texel.tint * per_mean);
}

StonePatch StoneSurface::patch(const glm::vec2& reach, bool is_level, FloatStream& rng) const {
    const int sign = rng.bernoulli(0.5F) ? 1 : -1;
    const bool is_turned = !is_level && rng.bernoulli(0.5F);
    const float middle = static_cast<float>(slab_.width()) / 2;
    const glm::vec2 room = glm::max(middle - (is_turned ? glm::vec2(reach.y, reach.x) : reach), 0.0F);
    const glm::vec2 offset = {rng.within(room.x), rng.within(room.y)};
    return {slab_.view(), middle + offset, is_turned ? glm::ivec2(0, sign) : glm::ivec2(sign, 0)};
}

}  // namespace tafoni::fill::ground
