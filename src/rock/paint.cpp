#include "rock/paint.h"

#include "asset/srgb.h"
#include "core/math.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tafoni::rock {
namespace {

using math::mix;
using math::smoothstep;

constexpr glm::vec3 quartz = {0.66F, 0.64F, 0.6F};
constexpr glm::vec3 ore = {0.62F, 0.56F, 0.46F};
/// Pale crust, map lichen and sunburst.
constexpr std::array<glm::vec3, 3> lichens = {
    {{0.44F, 0.46F, 0.39F}, {0.3F, 0.34F, 0.13F}, {0.52F, 0.3F, 0.06F}}};
constexpr std::array<double, 2> rosette_spacings = {0.2, 0.07};
constexpr int most_veins = 5;
/// A fresh break scatters light in its crushed grains.
constexpr float fresh_brightness = 1.25F;

float share(float value) {
    return std::min(std::max(value, 0.0F), 1.0F);
}

glm::vec3 mean_color_of(const RockStone& stone) {
    return mix(light_of(stone.color), light_of(stone.second_color), 0.5F);
}

float roughness_of(const RockStone& stone) {
    return mix(0.96F, 0.14F, static_cast<float>(stone.gloss));
}

/// Lighter or darker, and warmer or cooler.
glm::vec3 tint_of(double variety, Dice& dice) {
    const double lightness = math::exp(variety * dice.between(-0.9, 0.7));
    const double warmth = variety * dice.between(-0.16, 0.26);
    return lightness * glm::dvec3(1 + warmth, 1, 1 - 1.2 * warmth);
}

/// Edges are scuffed, and dirt gathers in grooves.
void add_wear(const Samples& samples, const Slopes& slopes, Coat& coat) {
    for (int i = 0; i < batch_size; ++i) {
        const float crevice = share(samples.crevice[i]);
        const float groove = std::max(-slopes.curvature[i], 0.0F);
        coat.albedo.set(i, coat.albedo[i] * ((1 + 0.22F * slopes.curvature[i]) * (1 - 0.7F * crevice)));
        coat.occlusion[i] =
            (1 - 0.75F * share(samples.shelter[i])) * (1 - 0.6F * crevice) * (1 - 0.3F * groove);
    }
}

}  // namespace

Painter::Painter(const RockStone& stone, const Bedding& bedding, Dice dice)
    : stone_(stone),
      tint_(tint_of(stone.variety, dice)),
      mottles_(dice, 0.7, 5, 0.68, bedding),
      bands_(dice, 0.6, 4, 0.85, {bedding.normal, 70}),
      dapples_(dice, 0.07, 5, 0.85),
      stains_(dice, 0.8, 4, 0.7),
      colonies_(dice, 0.9, 2, 0.5),
      crystals_{random_lattice(dice, 2 * stone.grain), random_lattice(dice, 3.4 * stone.grain)},
      rosettes_{random_lattice(dice, rosette_spacings[0]), random_lattice(dice, rosette_spacings[1])} {
    const glm::dvec3 set = dice.direction();
    for (int i = 0; i < most_veins; ++i) {
        const Vein vein = {dice.tilted(set, i % 3 == 2 ? 1.5 : 0.2),
                           static_cast<float>(dice.between(-0.6, 0.6)),
                           static_cast<float>(0.0015 / dice.between(0.07, 1))};
        if (dice.chance(stone.veins)) veins_.push_back(vein);
    }
}

Material Painter::plain() const {
    const glm::vec3 color = mean_color_of(stone_) * tint_;
    return {.color = {glm::min(color, 1.0F), 1}, .roughness = roughness_of(stone_)};
}

Coat Painter::minerals(const Samples& samples, const Channel& dapple) const {
    const Channel mottle = mottles_.at(samples.points, samples.spacing);
    const Channel band = stone_.banding > 0 ? bands_.at(samples.points, samples.spacing) : Channel{};
    const glm::vec3 first = light_of(stone_.color) * tint_;
    const glm::vec3 second = light_of(stone_.second_color) * tint_;
    const auto banding = static_cast<float>(stone_.banding);
    const auto dappling = static_cast<float>(std::min(0.4 * (stone_.speckle + stone_.weathering), 0.19));
    Coat coat{};
    for (int i = 0; i < batch_size; ++i) {
        const float pattern = mix(mottle[i], 0.6F * samples.bed[i] + 0.75F * band[i], banding);
        coat.albedo.set(i, mix(first, second, smoothstep(-0.6F, 0.8F, pattern)) * (1 + dappling * dapple[i]));
        coat.roughness[i] = roughness_of(stone_) * (1 + 0.4F * dappling * dapple[i]);
    }
    if (stone_.speckle > 0) add_crystals(samples, coat);
    add_veins(samples, mottle, dapple, coat);
    if (stone_.metal > 0) add_ore(mottle, dapple, coat);
    return coat;
}

/// Dark mica, grey quartz and pale feldspar.
void Painter::add_crystals(const Samples& samples, Coat& coat) const {
    const float contrast = static_cast<float>(stone_.speckle) * visibility(4 * stone_.grain, samples.spacing);
    const Cells small = cells_at(samples.points, crystals_[0], 2);
    const Cells large = cells_at(samples.points, crystals_[1], 2);
    for (int i = 0; i < batch_size; ++i) {
        const float dark = smoothstep(0.55F, 0.75F, small.tone[i]);
        const float grey = smoothstep(0.1F, 0.3F, -large.tone[i]);
        const glm::vec3 plain = coat.albedo[i];
        const glm::vec3 crystal = mix(plain * (1.2F + 0.4F * large.tone[i]),
                                      glm::vec3(plain.g * (0.9F - 0.25F * small.tone[i])), grey);
        coat.albedo.set(i, mix(plain, crystal * (1 - 0.9F * dark), contrast));
        coat.roughness[i] -= contrast * 0.25F * std::max(dark, grey) * coat.roughness[i];
    }
}

void Painter::add_veins(const Samples& samples, const Channel& mottle, const Channel& dapple,
                        Coat& coat) const {
    for (const auto& [normal, offset, width] : veins_) {
        for (int i = 0; i < batch_size; ++i) {
            const float away = std::abs(glm::dot(samples.points[i], normal) - offset + 0.018F * mottle[i]);
            const float half = width * std::max(1 + 0.5F * dapple[i] + 0.6F * mottle[i], 0.0F);
            const float cover =
                share((half - away) / samples.spacing + 0.5F) * share(2 * half / samples.spacing);
            coat.albedo.set(i, mix(coat.albedo[i], quartz, 0.75F * cover));
        }
    }
}

void Painter::add_ore(const Channel& mottle, const Channel& dapple, Coat& coat) const {
    const float threshold = mix(1.1F, -1.6F, static_cast<float>(stone_.metal));
    for (int i = 0; i < batch_size; ++i) {
        coat.metalness[i] = smoothstep(threshold, threshold + 0.1F, mottle[i] + 0.4F * dapple[i]);
        coat.albedo.set(i, mix(coat.albedo[i], ore, coat.metalness[i]));
        coat.roughness[i] = mix(coat.roughness[i], 0.38F, coat.metalness[i]);
    }
}

void Painter::add_stain(const Samples& samples, const Slopes& slopes, const Channel& dapple,
                        Coat& coat) const {
    const Channel blotch = stains_.at(samples.points, samples.spacing);
    const auto weathering = static_cast<float>(stone_.weathering);
    // As a filter, so that crystals and bands show through it.
    const glm::vec3 filter = light_of(stone_.stain) / glm::max(mean_color_of(stone_), 0.01F);
    for (int i = 0; i < batch_size; ++i) {
        const float age = samples.age[i] + 0.5F * samples.shelter[i] - 0.4F * slopes.curvature[i];
        const float stained = smoothstep(0.25F, 1.35F, age + 0.6F * blotch[i] + 0.2F * dapple[i]);
        const float grime =
            smoothstep(0.1F, 1.2F, 0.6F * age - blotch[i] + 0.4F * dapple[i] - 0.25F * slopes.upness[i]);
        const glm::vec3 dulled = mix(glm::vec3(1), filter, share(1.5F * weathering * stained));
        coat.albedo.set(i, coat.albedo[i] * dulled * (1 - 0.6F * weathering * grime));
        coat.roughness[i] += (1 - coat.roughness[i]) * 0.5F * weathering * stained;
    }
}

/// Rosettes that grow on old faces which see the sky, and merge where they thrive.
void Painter::add_lichen(const Samples& samples, const Slopes& slopes, const Channel& dapple,
                         Coat& coat) const {
    const Channel colony = colonies_.at(samples.points, samples.spacing);
    const auto amount = static_cast<float>(stone_.lichen);
    for (const Lattice& lattice : rosettes_) {
        const Cells cells = cells_at(samples.points, lattice, 4);
        for (int i = 0; i < batch_size; ++i) {
            const float vigour =
                0.75F * amount + 0.3F * colony[i] + 0.1F * slopes.upness[i] + 0.15F * samples.age[i] - 0.1F;
            const float inside = std::min(vigour, 3 * amount) * (1 + 0.5F * cells.tone[i]) -
                                 cells.distance[i] + 0.13F * dapple[i];
            const float cover =
                smoothstep(0.0F, 0.05F, inside) * (0.85F - 0.45F * smoothstep(0.05F, 0.35F, inside));
            const glm::vec3& kind = lichens[cells.tone[i] > -0.45F ? 0 : cells.tone[i] > -0.85F ? 1 : 2];
            coat.albedo.set(i, mix(coat.albedo[i], kind * (1 + 0.25F * dapple[i]), cover));
            coat.roughness[i] = mix(coat.roughness[i], 1.0F, cover);
            coat.metalness[i] *= 1 - cover;
        }
    }
}

Coat Painter::fresh(const Samples& samples, const Slopes& slopes) const {
    Coat coat = minerals(samples, dapples_.at(samples.points, samples.spacing));
    for (int i = 0; i < batch_size; ++i) coat.albedo.set(i, coat.albedo[i] * fresh_brightness);
    add_wear(samples, slopes, coat);
    return coat;
}

Coat Painter::weathered(const Samples& samples, const Slopes& slopes) const {
    const Channel dapple = dapples_.at(samples.points, samples.spacing);
    Coat coat = minerals(samples, dapple);
    if (stone_.weathering > 0) add_stain(samples, slopes, dapple, coat);
    if (stone_.lichen > 0) add_lichen(samples, slopes, dapple, coat);
    add_wear(samples, slopes, coat);
    return coat;
}

}  // namespace tafoni::rock
