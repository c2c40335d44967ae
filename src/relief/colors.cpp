// Natural colours of ground and water, mixed in sRGB from 0 to 255. Ground colours dominate the time of a
// coloured tile, so they are computed a SIMD vector at a time. `ramp(from, to, x)` is a smoothstep, and the
// constants are empirical.
#include "platform/compiler.h"
#include "relief/biomes.h"

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/colors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/cover-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE::ground_cover {
namespace {

using relief::BiomeSample;

/// The members of `BiomeSample` that the ground's colour depends on, one sample in each lane. `shade` is the
/// slope away from the sun, `silt` marks valley floors, `patches` and `speckle` are broad and fine noise, and
/// `bedding` tints the rock strata. `coarseness` nears 1 for samples kilometres wide, and `wildness` favours
/// forest and stony desert.
struct SimdSamples {
    SimdFloat altitude, slope, shade, convexity, temperature, rainfall, silt, patches, speckle, bedding,
        coarseness, wildness, mantled, bedrock, sediment;
};

/// Transposes up to `lanes` samples. The last one fills any spare lanes.
SimdSamples load_samples(std::span<const BiomeSample> samples) {
    constexpr std::array members = {
        &BiomeSample::altitude,    &BiomeSample::slope,    &BiomeSample::shade,      &BiomeSample::convexity,
        &BiomeSample::temperature, &BiomeSample::rainfall, &BiomeSample::silt,       &BiomeSample::patches,
        &BiomeSample::speckle,     &BiomeSample::bedding,  &BiomeSample::coarseness, &BiomeSample::wildness,
        &BiomeSample::mantled,     &BiomeSample::bedrock,  &BiomeSample::sediment};
    HWY_ALIGN float rows[members.size()][lanes];
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const BiomeSample& sample = samples[std::min(lane, samples.size() - 1)];
        TAFONI_UNROLL(15)
        for (std::size_t i = 0; i < members.size(); ++i) rows[i][lane] = sample.*members[i];
    }
    return {load(rows[0]),  load(rows[1]),  load(rows[2]),  load(rows[3]),  load(rows[4]),
            load(rows[5]),  load(rows[6]),  load(rows[7]),  load(rows[8]),  load(rows[9]),
            load(rows[10]), load(rows[11]), load(rows[12]), load(rows[13]), load(rows[14])};
}

struct SimdColor {
    SimdFloat red, green, blue;

    SimdColor operator+(const SimdColor& other) const {
        return {red + other.red, green + other.green, blue + other.blue};
    }
    SimdColor operator-(const SimdColor& other) const {
        return {red - other.red, green - other.green, blue - other.blue};
    }
    SimdColor operator*(SimdFloat factor) const { return {red * factor, green * factor, blue * factor}; }
};

SimdColor plant_color(const SimdSamples& sample, const GroundCover<SimdFloat>& cover) {
    const SimdColor straw = {164, 152, 104};
    const SimdColor meadow = {106, 128, 72};
    const SimdColor moor = {124, 122, 90};
    const SimdColor grass = mix(straw, meadow, ramp(0.4F, 1.0F, cover.moisture + 0.12F * sample.speckle));
    return mix(moor, grass, ramp(1.0F, 6.0F, cover.warmth));
}

SimdColor tree_color(const GroundCover<SimdFloat>& cover) {
    const SimdColor broadleaf = {72, 98, 56};
    const SimdColor needles = {58, 82, 60};
    const SimdColor jungle = {56, 90, 52};
    return mix(mix(broadleaf, jungle, ramp(18.0F, 24.0F, cover.warmth)), needles, conifer_fraction(cover));
}

/// Bare soil, with the layers of ground cover blended over it from the bottom up: grass, trees, beach, rock
/// and snow.
SimdColor ground_color(const SimdSamples& sample, const GroundCover<SimdFloat>& cover) {
    const SimdColor earth = {140, 126, 104};
    const SimdColor dust = {182, 154, 116};
    const SimdColor sand = {216, 198, 154};
    const SimdColor dune_sand = {212, 166, 112};
    const SimdColor grey_rock = {124, 122, 120};
    const SimdColor brown_rock = {140, 114, 92};
    // Subtracted for each unit of `bedding`, the tint of the rock strata, so that positive beds are dark red.
    const SimdColor bed_tint = {-4, 18, 20};
    const SimdColor snow = {240, 243, 248};
    const SimdFloat aridity = ramp(0.8F, 0.3F, cover.moisture) * ramp(0.0F, 8.0F, cover.warmth);

    // Dry soil is dust, with sand on the flats.
    const SimdFloat sandiness =
        ramp(0.1F, 0.0F, sample.slope) * (0.25F + 0.3F * sample.patches + 0.4F * sample.silt);
    SimdColor color = mix(earth, mix(dust, sand, sandiness), aridity);
    // A desert's uplands show the dark varnish of their stones.
    const SimdFloat stoniness = ramp(
        -0.01F, 0.11F,
        sample.slope * (0.3F + 0.7F * sample.coarseness) + 0.045F * sample.bedding + 0.012F * sample.patches);
    color = color * (1 - 0.3F * sample.wildness * aridity * stoniness);
    color = mix(color - bed_tint * (0.7F * sample.bedding), plant_color(sample, cover), cover.grass);
    // From afar, woods are darkened by their own shadows.
    color =
        mix(color, tree_color(cover) * (1 + 0.1F * sample.speckle - 0.2F * sample.coarseness), cover.trees);
    color = mix(color, sand, cover.beach);
    const SimdColor rock = mix(grey_rock, brown_rock, aridity);
    // Scree is freshly broken, and so paler than its cliff. Gentler sediment is gravel, or sand by the sea
    // and in deserts.
    const SimdColor scree = (rock - bed_tint * (0.5F * sample.bedding)) * (1.08F + 0.07F * sample.speckle);
    const SimdFloat is_dune = ramp(40.0F, 20.0F, sample.rainfall);
    const SimdFloat is_sand =
        max(max(aridity, ramp(8.0F, 4.0F, sample.altitude)) * ramp(0.45F, 0.2F, sample.slope), is_dune);
    color = mix(color, mix(scree, mix(sand, dune_sand, is_dune), is_sand), cover.debris);
    color = mix(color, rock - bed_tint * sample.bedding, cover.rock);
    return mix(color * (1 + 0.045F * sample.speckle * (1 - 0.7F * is_sand * cover.debris)), snow, cover.snow);
}

/// The colour of an airless world's ground. Dust slides off slopes, and leaves them brighter.
glm::vec3 regolith_color(const BiomeSample& sample) {
    constexpr glm::vec3 highland = {136, 133, 128};
    constexpr glm::vec3 darkening = {48, 46, 41};
    return highland * (1 + 0.035F * sample.speckle + 0.02F * sample.patches +
                       0.12F * ramp(0.2F, 0.9F, sample.slope)) -
           darkening * (sample.bedding / (1 - 0.6F * std::min(sample.bedding, 0.0F)));
}

/// A lake or the sea: darker with its depth in metres, under any ice.
glm::vec3 still_water_color(const BiomeSample& sample) {
    constexpr glm::vec3 shallows = {74, 140, 150};
    constexpr glm::vec3 deep_sea = {28, 70, 112};
    constexpr glm::vec3 deep_lake = {34, 84, 112};
    constexpr glm::vec3 abyss = {12, 38, 86};
    constexpr glm::vec3 pack_ice = {212, 225, 238};
    const glm::vec3 deep =
        mix(sample.water == relief::sea ? deep_sea : deep_lake, abyss, ramp(150.0F, 5200.0F, sample.depth));
    return mix(mix(deep, shallows, 1 / (1 + sample.depth / 14)),
               pack_ice * (1 + 0.02F * sample.speckle + 0.045F * sample.patches), sample.ice);
}

/// The sample's colour with any water over `ground`. Rivers run unseen under `snow`, which is from 0 to 1.
Pixel final_color(const BiomeSample& sample, const glm::vec3& ground, float snow) {
    constexpr glm::vec3 river_color = {66, 108, 134};
    const float river_opacity =
        (1 - snow) *
        (is_wide_river(sample) ? 0.55F + 0.45F * ramp(0.0F, 0.6F, sample.depth) : sample.narrow_river);
    const glm::vec3 color =
        sample.water == relief::sea || sample.water == relief::lake
            ? still_water_color(sample)
            : mix(sample.airless ? regolith_color(sample) : ground, river_color, river_opacity);
    const auto channel = [](float value) {
        return static_cast<std::uint8_t>(std::clamp(value, 0.0F, 255.0F));
    };
    return {channel(color.r), channel(color.g), channel(color.b), 255};
}

bool shows_soil(const BiomeSample& sample) {
    return !sample.airless && sample.water != relief::sea && sample.water != relief::lake;
}

}  // namespace

HWY_FLATTEN void color_samples(std::span<const BiomeSample> samples, std::span<Pixel> out) {
    HWY_ALIGN float ground[3][lanes] = {};
    HWY_ALIGN float snow[lanes] = {};
    for (std::size_t first = 0; first < samples.size(); first += lanes) {
        const std::span group = samples.subspan(first, std::min<std::size_t>(lanes, samples.size() - first));
        if (std::ranges::any_of(group, shows_soil)) {
            const SimdSamples loaded = load_samples(group);
            const GroundCover cover = cover_of(loaded);
            const SimdColor color = ground_color(loaded, cover);
            store(cover.snow.values, snow);
            store(color.red.values, ground[0]);
            store(color.green.values, ground[1]);
            store(color.blue.values, ground[2]);
        }
        for (std::size_t i = 0; i < group.size(); ++i)
            out[first + i] = final_color(group[i], {ground[0][i], ground[1][i], ground[2][i]}, snow[i]);
    }
}

}  // namespace tafoni::HWY_NAMESPACE::ground_cover

namespace tafoni::HWY_NAMESPACE {
using ground_cover::color_samples;
}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(color_samples);

void relief::natural_colors(std::span<const BiomeSample> samples, std::span<Pixel> out) {
    assert(out.size() >= samples.size());
    HWY_DYNAMIC_DISPATCH(color_samples)(samples, out);
}

}  // namespace tafoni
#endif
