#include "relief/biomes.h"

#include "core/math.h"
#include "relief/cover-inl.h"

#include <algorithm>
#include <array>

namespace tafoni::relief {

using math::mix;
// These work on one float at a time, so the baseline SIMD target's copy serves without dynamic dispatch.
using HWY_NAMESPACE::ground_cover::conifer_fraction;
using HWY_NAMESPACE::ground_cover::cover_of;

/// Bare sediment is dune sand with less rain than this, in millimetres a year. Otherwise it is scree if it is
/// steeper than this, or else a beach or a river's bar.
constexpr float sand_sea_rainfall = 30;
constexpr float min_scree_slope = 0.33F;

std::vector<Category> biome_legend() {
    return {{"sea", {38, 84, 132, 255}},        {"lake", {70, 130, 180, 255}},
            {"river", {90, 160, 210, 255}},     {"wetland", {88, 140, 120, 255}},
            {"beach", {236, 220, 170, 255}},    {"desert", {214, 178, 116, 255}},
            {"steppe", {186, 182, 110, 255}},   {"grassland", {140, 180, 90, 255}},
            {"forest", {66, 126, 58, 255}},     {"conifers", {40, 88, 66, 255}},
            {"rainforest", {20, 110, 40, 255}}, {"tundra", {156, 150, 124, 255}},
            {"rock", {122, 114, 108, 255}},     {"snow", {245, 247, 250, 255}},
            {"ice", {196, 220, 238, 255}}};
}

std::vector<std::string> biome_names() {
    std::vector<std::string> names;
    for (const Category& biome : biome_legend()) names.push_back(biome.name);
    return names;
}

Biome biome_of(const BiomeSample& sample) {
    // In the order of `Water`, from `river` on.
    constexpr std::array waters = {Biome::river, Biome::lake, Biome::sea, Biome::wetland};
    if (sample.ice > 0.5F) return Biome::ice;
    if (sample.water != dry) return waters[sample.water - river];
    const auto cover = cover_of(sample);
    if (cover.snow > 0.5F) return Biome::snow;
    if (cover.rock > 0.5F) return Biome::rock;
    if (sample.airless) return Biome::desert;
    if (cover.debris > 0.5F && sample.rainfall < sand_sea_rainfall) return Biome::desert;
    if (cover.debris > 0.5F) return sample.slope > min_scree_slope ? Biome::rock : Biome::beach;
    if (cover.beach > 0.5F) return Biome::beach;
    if (cover.trees > 0.5F) {
        if (conifer_fraction(cover) > 0.5F) return Biome::conifers;
        return cover.warmth > 21 && cover.moisture > 1.3F ? Biome::rainforest : Biome::forest;
    }
    if (cover.warmth < 3.6F) return Biome::tundra;
    if (cover.moisture > 2.2F && sample.silt > 0.8F) return Biome::wetland;
    if (cover.grass < 0.5F) return Biome::desert;
    return cover.moisture < 0.7F ? Biome::steppe : Biome::grassland;
}

Pixel material_weights(const BiomeSample& sample) {
    const auto cover = cover_of(sample);
    const bool is_submerged = sample.water != dry && sample.water != pond;
    const float snow = is_submerged ? 0 : cover.snow;
    const float snow_or_rock = mix(snow, 1.0F, cover.rock);
    const float green =
        is_submerged ? 0 : (1 - cover.beach) * (1 - cover.debris) * mix(cover.grass, 1.0F, cover.trees);
    // The totals are of snow, then with rock, then with plants. Rounding these running totals, not the
    // weights, keeps the sum exact.
    const auto quantize = [](float total) { return static_cast<int>(std::min(total * 256, 255.0F)); };
    const std::array totals = {quantize(snow), std::max(quantize(snow_or_rock), quantize(snow)),
                               quantize(mix(snow_or_rock, 1.0F, green))};
    const auto to_byte = [](int value) { return static_cast<std::uint8_t>(value); };
    const int covered = std::max(totals[2], totals[1]);
    return {to_byte(totals[1] - totals[0]), to_byte(covered - totals[1]), to_byte(255 - covered),
            to_byte(totals[0])};
}

}  // namespace tafoni::relief
