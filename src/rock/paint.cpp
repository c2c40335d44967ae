#include "rock/paint.h"

#include "asset/srgb.h"
#include "core/math.h"
#include "core/simd_for.h"
#include "core/vector_math.h"

#include <glm/common.hpp>

namespace tafoni::rock {
namespace {

using math::mix;
using math::smoothstep;

constexpr glm::vec3 quartz_albedo = {0.66F, 0.64F, 0.6F};
constexpr glm::vec3 ore_albedo = {0.62F, 0.56F, 0.46F};
/// Three species: a pale crust, map lichen and sunburst lichen.
constexpr std::array<glm::vec3, 3> lichen_albedos = {
    {{0.44F, 0.46F, 0.39F}, {0.3F, 0.34F, 0.13F}, {0.52F, 0.3F, 0.06F}}};
/// Spacings of the large and the small lichen patches.
constexpr std::array<double, 2> lichen_spacings = {0.2, 0.07};
constexpr int max_veins = 5;
/// A fresh break is brighter, because its crushed grains scatter light.
constexpr float fresh_brightness = 1.25F;

float saturate(float value) {
    return math::clamp(value, 0.0F, 1.0F);
}

glm::vec3 mean_color_of(const RockStone& stone) {
    return mix(linear_rgb(stone.color), linear_rgb(stone.second_color), 0.5F);
}

float roughness_of(const RockStone& stone) {
    return mix(0.96F, 0.14F, static_cast<float>(stone.gloss));
}

/// A random colour multiplier for one rock: lighter or darker, and warmer or cooler.
glm::vec3 tint_of(double variety, RandomStream& rng) {
    const double lightness = math::exp(variety * rng.between(-0.9, 0.7));
    const double warmth = variety * rng.between(-0.16, 0.26);
    return lightness * glm::dvec3(1 + warmth, 1, 1 - 1.2 * warmth);
}

/// Lightens scuffed edges, darkens grooves with dirt, and sets the ambient occlusion.
void add_wear(const SkinSamples& samples, const SurfaceGeometry& geometry, MaterialBatch& material) {
    simd_for(samples.points.count, [&](int i) {
        const float crevice = saturate(samples.crevice[i]);
        const float groove = math::max(-geometry.curvature[i], 0.0F);
        material.albedo.set(
            i, material.albedo[i] * ((1 + 0.22F * geometry.curvature[i]) * (1 - 0.7F * crevice)));
        material.occlusion[i] =
            (1 - 0.75F * saturate(samples.sky_occlusion[i])) * (1 - 0.6F * crevice) * (1 - 0.3F * groove);
    });
}

}  // namespace

RockShader::RockShader(const RockStone& stone, const Bedding& bedding, RandomStream rng)
    : stone_(stone),
      tint_(tint_of(stone.variety, rng)),
      // FbmNoise takes a wavelength, a number of octaves and a gain.
      mottles_(rng, 0.7, 5, 0.68, bedding),
      bands_(rng, 0.6, 4, 0.85, {bedding.normal, 70}),
      fine_noise_(rng, 0.07, 5, 0.85),
      stains_(rng, 0.8, 4, 0.7),
      colonies_(rng, 0.9, 2, 0.5),
      crystals_{random_lattice(rng, 2 * stone.grain), random_lattice(rng, 3.4 * stone.grain)},
      lichen_lattices_{random_lattice(rng, lichen_spacings[0]), random_lattice(rng, lichen_spacings[1])} {
    const glm::dvec3 common_normal = rng.direction();
    // Most veins are nearly parallel, and every third cuts across them.
    for (int i = 0; i < max_veins; ++i) {
        const Vein vein = {rng.tilted(common_normal, i % 3 == 2 ? 1.5 : 0.2),
                           static_cast<float>(rng.between(-0.6, 0.6)),
                           static_cast<float>(0.0015 / rng.between(0.07, 1))};
        if (rng.bernoulli(stone.veins)) veins_.push_back(vein);
    }
}

Material RockShader::plain() const {
    const glm::vec3 color = mean_color_of(stone_) * tint_;
    return {.color = {glm::min(color, 1.0F), 1}, .roughness = roughness_of(stone_)};
}

/// The unweathered stone: two colours in mottles or bands, then crystals, veins and ore.
MaterialBatch RockShader::base_minerals(const SkinSamples& samples, const FloatBatch& fine_noise) const {
    const FloatBatch mottle = mottles_.at(samples.points, samples.spacing);
    const FloatBatch band = stone_.banding > 0 ? bands_.at(samples.points, samples.spacing) : FloatBatch{};
    const glm::vec3 first = linear_rgb(stone_.color) * tint_;
    const glm::vec3 second = linear_rgb(stone_.second_color) * tint_;
    const auto banding = static_cast<float>(stone_.banding);
    const auto fine_contrast = static_cast<float>(std::min(0.4 * (stone_.speckle + stone_.weathering), 0.19));
    const float roughness = roughness_of(stone_);
    MaterialBatch material{};
    simd_for(samples.points.count, [&](int i) {
        const float pattern = mix(mottle[i], 0.6F * samples.bed[i] + 0.75F * band[i], banding);
        material.albedo.set(
            i, mix(first, second, smoothstep(-0.6F, 0.8F, pattern)) * (1 + fine_contrast * fine_noise[i]));
        material.roughness[i] = roughness * (1 + 0.4F * fine_contrast * fine_noise[i]);
    });
    if (stone_.speckle > 0) add_crystals(samples, material);
    add_veins(samples, mottle, fine_noise, material);
    if (stone_.metal > 0) add_ore(samples, mottle, fine_noise, material);
    return material;
}

/// Speckles the stone with Worley cells of dark mica, grey quartz and pale feldspar.
void RockShader::add_crystals(const SkinSamples& samples, MaterialBatch& material) const {
    const float contrast =
        static_cast<float>(stone_.speckle) * detail_fade(4 * stone_.grain, samples.spacing);
    const WorleyCells small = worley_noise(samples.points, crystals_[0], 2);
    const WorleyCells large = worley_noise(samples.points, crystals_[1], 2);
    simd_for(samples.points.count, [&](int i) {
        const float dark = smoothstep(0.55F, 0.75F, small.value[i]);
        const float grey = smoothstep(0.1F, 0.3F, -large.value[i]);
        const glm::vec3 plain = material.albedo[i];
        const glm::vec3 crystal = mix(plain * (1.2F + 0.4F * large.value[i]),
                                      glm::vec3(plain.g * (0.9F - 0.25F * small.value[i])), grey);
        material.albedo.set(i, mix(plain, crystal * (1 - 0.9F * dark), contrast));
        material.roughness[i] -= contrast * 0.25F * math::max(dark, grey) * material.roughness[i];
    });
}

void RockShader::add_veins(const SkinSamples& samples, const FloatBatch& mottle, const FloatBatch& fine_noise,
                           MaterialBatch& material) const {
    for (const Vein vein : veins_) {
        simd_for(samples.points.count, [&](int i) {
            // The distance to the vein's plane. Noise makes the vein wander, and vary in width.
            const float distance =
                std::abs(math::dot(samples.points[i], vein.normal) - vein.offset + 0.018F * mottle[i]);
            const float half_width =
                vein.half_width * math::max(1 + 0.5F * fine_noise[i] + 0.6F * mottle[i], 0.0F);
            // Antialiased coverage. A vein thinner than a texel fades out.
            const float cover = saturate((half_width - distance) / samples.spacing + 0.5F) *
                                saturate(2 * half_width / samples.spacing);
            material.albedo.set(i, mix(material.albedo[i], quartz_albedo, 0.75F * cover));
        });
    }
}

void RockShader::add_ore(const SkinSamples& samples, const FloatBatch& mottle, const FloatBatch& fine_noise,
                         MaterialBatch& material) const {
    // Ore appears where the noise exceeds a threshold, which falls as `metal` rises.
    const float threshold = mix(1.1F, -1.6F, static_cast<float>(stone_.metal));
    simd_for(samples.points.count, [&](int i) {
        material.metalness[i] = smoothstep(threshold, threshold + 0.1F, mottle[i] + 0.4F * fine_noise[i]);
        material.albedo.set(i, mix(material.albedo[i], ore_albedo, material.metalness[i]));
        material.roughness[i] = mix(material.roughness[i], 0.38F, material.metalness[i]);
    });
}

/// Stains old, sheltered and concave surfaces, and darkens them with grime.
void RockShader::add_stain(const SkinSamples& samples, const SurfaceGeometry& geometry,
                           const FloatBatch& fine_noise, MaterialBatch& material) const {
    const FloatBatch blotch = stains_.at(samples.points, samples.spacing);
    const auto weathering = static_cast<float>(stone_.weathering);
    // The stain multiplies the albedo, so that crystals and bands show through it.
    const glm::vec3 filter = linear_rgb(stone_.stain) / glm::max(mean_color_of(stone_), 0.01F);
    simd_for(samples.points.count, [&](int i) {
        const float age = samples.age[i] + 0.5F * samples.sky_occlusion[i] - 0.4F * geometry.curvature[i];
        const float stained = smoothstep(0.25F, 1.35F, age + 0.6F * blotch[i] + 0.2F * fine_noise[i]);
        const float grime = smoothstep(
            0.1F, 1.2F, 0.6F * age - blotch[i] + 0.4F * fine_noise[i] - 0.25F * geometry.normal_y[i]);
        const glm::vec3 dulled = mix(glm::vec3(1), filter, saturate(1.5F * weathering * stained));
        material.albedo.set(i, material.albedo[i] * dulled * (1 - 0.6F * weathering * grime));
        material.roughness[i] += (1 - material.roughness[i]) * 0.5F * weathering * stained;
    });
}

/// Grows round patches of lichen on old, upward-facing surfaces. Vigorous patches merge.
void RockShader::add_lichen(const SkinSamples& samples, const SurfaceGeometry& geometry,
                            const FloatBatch& fine_noise, MaterialBatch& material) const {
    const FloatBatch colony = colonies_.at(samples.points, samples.spacing);
    const auto amount = static_cast<float>(stone_.lichen);
    for (const NoiseLattice& lattice : lichen_lattices_) {
        const WorleyCells cells = worley_noise(samples.points, lattice, 4);
        simd_for(samples.points.count, [&](int i) {
            // Each Worley cell holds one round patch. `vigour` sets its radius, in cells, and `inside` is the
            // sample's distance inside its ragged edge. Cover is densest just inside that edge.
            const float vigour = 0.75F * amount + 0.3F * colony[i] + 0.1F * geometry.normal_y[i] +
                                 0.15F * samples.age[i] - 0.1F;
            const float inside = math::min(vigour, 3 * amount) * (1 + 0.5F * cells.value[i]) -
                                 cells.distance[i] + 0.13F * fine_noise[i];
            const float cover =
                smoothstep(0.0F, 0.05F, inside) * (0.85F - 0.45F * smoothstep(0.05F, 0.35F, inside));
            // The cell's random value picks the species, and the first is the most common.
            const auto channel = [value = cells.value[i]](float first, float second, float third) {
                return value > -0.45F ? first : value > -0.85F ? second : third;
            };
            const auto& [pale, map, sunburst] = lichen_albedos;
            const glm::vec3 species = {channel(pale.r, map.r, sunburst.r), channel(pale.g, map.g, sunburst.g),
                                       channel(pale.b, map.b, sunburst.b)};
            material.albedo.set(i, mix(material.albedo[i], species * (1 + 0.25F * fine_noise[i]), cover));
            material.roughness[i] = mix(material.roughness[i], 1.0F, cover);
            material.metalness[i] *= 1 - cover;
        });
    }
}

MaterialBatch RockShader::fresh(const SkinSamples& samples, const SurfaceGeometry& geometry) const {
    MaterialBatch material = base_minerals(samples, fine_noise_.at(samples.points, samples.spacing));
    simd_for(samples.points.count,
             [&](int i) { material.albedo.set(i, material.albedo[i] * fresh_brightness); });
    add_wear(samples, geometry, material);
    return material;
}

MaterialBatch RockShader::weathered(const SkinSamples& samples, const SurfaceGeometry& geometry) const {
    const FloatBatch fine_noise = fine_noise_.at(samples.points, samples.spacing);
    MaterialBatch material = base_minerals(samples, fine_noise);
    if (stone_.weathering > 0) add_stain(samples, geometry, fine_noise, material);
    if (stone_.lichen > 0) add_lichen(samples, geometry, fine_noise, material);
    add_wear(samples, geometry, material);
    return material;
}

}  // namespace tafoni::rock
