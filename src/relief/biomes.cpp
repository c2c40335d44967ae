#include "relief/biomes.h"

#include "core/math.h"
#include "relief/biome_rules.h"
#include "relief/materials-inl.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <numbers>

// On Arm even the baseline target has attributes of its own, which callers need in order to inline it.
HWY_BEFORE_NAMESPACE();
namespace tafoni::relief {

// These work on one float at a time, so the baseline SIMD target's copy serves without dynamic dispatch.
namespace scalar = HWY_NAMESPACE::ground_cover;

/// Bare sediment is dune sand with less rain than this, in millimetres a year.
constexpr float sand_sea_rainfall = 30;
/// Otherwise it is a river's bar or a beach if it is gentle, and on a valley's floor or this few metres above
/// the sea. All else is scree.
constexpr float min_scree_slope = 0.33F;
constexpr float max_seaside_altitude = 6;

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

Biome biome_of(const BiomeSample& sample, const DominantCover& cover) {
    // In the order of `Water`, from `river` on.
    constexpr std::array waters = {Biome::river, Biome::lake, Biome::sea, Biome::wetland};
    if (sample.ice > 0.5F) return Biome::ice;
    if (sample.water != dry) return waters[sample.water - river];
    if (cover.snow > 0.5F) return Biome::snow;
    if (cover.rock > 0.5F) return Biome::rock;
    if (sample.airless || sample.road > 0.5F) return Biome::desert;
    if (cover.debris > 0.5F && sample.rainfall < sand_sea_rainfall) return Biome::desert;
    if (cover.debris > 0.5F) {
        const bool is_by_water = sample.silt > 0.5F || sample.altitude < max_seaside_altitude;
        return is_by_water && sample.slope <= min_scree_slope ? Biome::beach : Biome::rock;
    }
    if (cover.beach > 0.5F) return Biome::beach;
    if (cover.trees > 0.5F) {
        if (cover.conifers > 0.5F) return Biome::conifers;
        return cover.temperature > 21 && cover.moisture > 1.3F ? Biome::rainforest : Biome::forest;
    }
    if (cover.temperature < 3.6F) return Biome::tundra;
    if (cover.moisture > 2.2F && sample.silt > 0.8F) return Biome::wetland;
    if (cover.grass < 0.5F) return Biome::desert;
    return cover.moisture < 0.7F ? Biome::steppe : Biome::grassland;
}

namespace {

Biome biome_under(const scalar::GroundCover<float>& cover, const BiomeSample& sample) {
    return biome_of(sample, {cover.snow, cover.rock, cover.debris, cover.beach, cover.trees, cover.grass,
                             cover.moisture, cover.temperature, scalar::conifer_fraction(cover)});
}

}  // namespace

Biome biome_of(const BiomeSample& sample) {
    return biome_under(scalar::cover_of(sample), sample);
}

float streams_of(Water water, float area, float cell) {
    if (water != dry && water != pond) return water == river ? 1 : 0;
    if (area <= 16 * cell * cell) return 0;
    // The eighth root of the cells drained, which is 0 at 2^4 of them and 1 at 2^14.
    const float root = std::sqrt(std::sqrt(std::sqrt(area / (cell * cell))));
    return std::clamp((root - std::numbers::sqrt2_v<float>) / (3.3636F - std::numbers::sqrt2_v<float>), 0.0F,
                      1.0F);
}

Habitat habitat_of(const BiomeSample& sample) {
    const auto cover = scalar::cover_of(sample);
    const auto masks = scalar::masks_of(sample, cover, scalar::submersion_of(sample));
    return {.biome = static_cast<std::uint8_t>(biome_under(cover, sample)),
            .is_wet = sample.water != dry,
            .sediment = masks.sediment,
            .wetness = masks.wetness,
            .streams = streams_of(sample.water, sample.area, sample.cell),
            .canopy = masks.canopy,
            .soil = sample.airless || sample.water != dry
                        ? 0
                        : (1 - cover.snow) * (1 - cover.rock) * (1 - cover.debris) * (1 - cover.beach) *
                              (1 - sample.road),
            .temperature = cover.temperature,
            .moisture = cover.moisture,
            .depth = sample.depth};
}

void materials_of_even_samples(std::span<const BiomeSample> row, std::span<MaterialWeights> out) {
    assert(row.size() + 1 >= 2 * out.size());
    const auto count = static_cast<int>(out.size());
    std::vector<BiomeSample> even(count);
    for (std::size_t i = 0; i < out.size(); ++i) even[i] = row[2 * i];
    // The last row of `planes` takes the masks, which are not wanted.
    std::vector<Pixel> colors(count);
    Grid<std::uint8_t> planes(count, ground_material_count + 1);
    std::uint8_t* const unwanted = &planes(0, ground_material_count);
    CoverRow cover = {colors.data(), unwanted, unwanted, unwanted, unwanted, {}};
    for (int material = 0; material < ground_material_count; ++material)
        cover.materials[material] = &planes(0, material);
    cover_samples(even, cover);
    for (int i = 0; i < count; ++i) {
        for (int material = 0; material < ground_material_count; ++material)
            out[i][material] = planes(i, material);
    }
}

MaterialWeights materials_of(const BiomeSample& sample) {
    const auto cover = scalar::cover_of(sample);
    const auto fractions = scalar::with_beds(scalar::land_materials(sample, cover), sample, cover,
                                             scalar::submersion_of(sample));
    const auto rounded = scalar::rounded_weights(fractions, sample.airless ? 1.0F : 0.0F);
    MaterialWeights weights{};
    std::ranges::transform(rounded, weights.begin(),
                           [](float weight) { return static_cast<std::uint8_t>(weight); });
    return weights;
}

glm::vec3 regolith_color(const BiomeSample& sample) {
    constexpr glm::vec3 highland = {136, 133, 128};
    constexpr glm::vec3 darkening = {48, 46, 41};
    // Dust slides off slopes, and leaves them brighter.
    return highland * (1 + 0.035F * sample.speckle + 0.02F * sample.patches +
                       0.12F * scalar::ramp(0.2F, 0.9F, sample.slope)) -
           darkening * (sample.bedding / (1 - 0.6F * std::min(sample.bedding, 0.0F)));
}

GroundPalette palette_of(const BiomeSample& sample) {
    const auto cover = scalar::cover_of(sample);
    GroundPalette palette = {.moss = sample.airless ? 0 : math::smoothstep(0.4F, 2.2F, cover.moisture),
                             .has_conifers = scalar::conifer_fraction(cover) > 0.5F};
    std::ranges::transform(scalar::material_colors(sample, cover), palette.colors.begin(),
                           [](const auto& color) { return glm::vec3(color.red, color.green, color.blue); });
    if (!sample.airless) return palette;
    using enum GroundMaterial;
    for (const GroundMaterial material : {rock, scree, gravel, sand, soil, road})
        palette.colors[static_cast<int>(material)] = regolith_color(sample);
    return palette;
}

}  // namespace tafoni::relief
HWY_AFTER_NAMESPACE();
