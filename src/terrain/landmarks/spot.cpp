#include "terrain/landmarks/spot.h"

#include "core/noise.h"

namespace tafoni::terrain {
namespace {

/// The depths in metres of the soil on a landmark, and of the weathered rock in a cutting, which is negative.
constexpr float landmark_soil = 1;
constexpr float cutting_soil = -0.4F;

}  // namespace

void Spot::regrade(double target, double own_hold) {
    const float before = height;
    height = static_cast<float>(math::mix<double>(target, before, hold * (1 - own_hold)));
    hold = std::max(hold, static_cast<float>(own_hold));
    if (water.kind == relief::river) water.surface -= std::max(before - height, 0.0F);
    if (height > before && height >= water.surface) drain();
}

void Spot::excavate(double target, double slope, double own_hold) {
    const float before = height;
    regrade(target, own_hold);
    const float moved = math::smoothstep(0.2F, 1.2F, std::abs(height - before));
    const float steepness = math::smoothstep(0.7F, 1.05F, static_cast<float>(slope));
    const bool is_cut = height < before;
    const float soil = math::mix(landmark_soil, cutting_soil, is_cut ? steepness : 0);
    water.soil = math::mix(water.soil, soil, moved);
    water.sediment = math::mix(water.sediment, is_cut ? 0 : steepness, moved);
}

void Spot::cover_with_soil(float weight) {
    water.firmness *= 1 - weight;
    water.soil = math::mix(water.soil, landmark_soil, weight);
    water.sediment *= 1 - weight;
}

void Spot::flood(relief::Water kind, double surface) {
    water.kind = kind;
    water.surface = static_cast<float>(surface);
    water.narrow_river_width = 0;
}

void Spot::drain() {
    flood(relief::dry, relief::no_water);
}

double bank_unevenness(const glm::dvec2& position) {
    static const Random random(Seed("banks"));
    return std::max(1 + 0.4 * fractal_noise(random, position.x / 23, position.y / 23, 3, 0.55),
                    least_bank_unevenness);
}

}  // namespace tafoni::terrain
