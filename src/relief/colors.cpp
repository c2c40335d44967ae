// The SIMD passes over the ground's cover: natural colours alone, which dominate the time of a streamed tile,
// or together with biomes, materials and masks. Colours are mixed in sRGB from 0 to 255.
#include "platform/compiler.h"
#include "relief/biome_rules.h"
#include "relief/biomes.h"

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/colors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/materials-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE::ground_cover {
namespace {

using relief::BiomeSample;

/// The members of `BiomeSample` that the formulas read, one sample in each lane.
struct SimdSamples {
    SimdFloat altitude, slope, shade, convexity, temperature, rainfall, silt, patches, speckle, bedding,
        coarseness, wildness, mantled, bedrock, sediment, snow_warming, min_snowfall, depth, area, cell,
        soilless, cleared, road;
};

/// Transposes up to `lanes` samples. The last one fills any spare lanes.
HWY_INLINE SimdSamples load_samples(std::span<const BiomeSample> samples) {
    constexpr std::array members = {
        &BiomeSample::altitude,     &BiomeSample::slope,        &BiomeSample::shade,
        &BiomeSample::convexity,    &BiomeSample::temperature,  &BiomeSample::rainfall,
        &BiomeSample::silt,         &BiomeSample::patches,      &BiomeSample::speckle,
        &BiomeSample::bedding,      &BiomeSample::coarseness,   &BiomeSample::wildness,
        &BiomeSample::mantled,      &BiomeSample::bedrock,      &BiomeSample::sediment,
        &BiomeSample::snow_warming, &BiomeSample::min_snowfall, &BiomeSample::depth,
        &BiomeSample::area,         &BiomeSample::cell,         &BiomeSample::soilless,
        &BiomeSample::cleared,      &BiomeSample::road};
    HWY_ALIGN float rows[members.size()][lanes];
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        const BiomeSample& sample = samples[std::min(lane, samples.size() - 1)];
        TAFONI_UNROLL(23)
        for (std::size_t i = 0; i < members.size(); ++i) rows[i][lane] = sample.*members[i];
    }
    return {load(rows[0]),  load(rows[1]),  load(rows[2]),  load(rows[3]),  load(rows[4]),  load(rows[5]),
            load(rows[6]),  load(rows[7]),  load(rows[8]),  load(rows[9]),  load(rows[10]), load(rows[11]),
            load(rows[12]), load(rows[13]), load(rows[14]), load(rows[15]), load(rows[16]), load(rows[17]),
            load(rows[18]), load(rows[19]), load(rows[20]), load(rows[21]), load(rows[22])};
}

HWY_INLINE Submersion<SimdFloat> load_submersion(std::span<const BiomeSample> samples) {
    HWY_ALIGN float rows[3][lanes] = {};
    for (std::size_t lane = 0; lane < samples.size(); ++lane) {
        if (samples[lane].water == relief::dry) continue;
        const auto [river, still_water, ice] = submersion_of(samples[lane]);
        rows[0][lane] = river, rows[1][lane] = still_water, rows[2][lane] = ice;
    }
    return {load(rows[0]), load(rows[1]), load(rows[2])};
}

using SimdColor = Rgb<SimdFloat>;

HWY_INLINE SimdColor tree_color(const SimdSamples& sample, const GroundCover<SimdFloat>& cover) {
    const SimdColor broadleaf = {68, 88, 50};
    const SimdColor needles = {54, 74, 52};
    const SimdColor jungle = {56, 90, 52};
    // From afar, woods are darkened by their own shadows.
    return mix(mix(broadleaf, jungle, ramp(18.0F, 24.0F, cover.temperature)), needles,
               conifer_fraction(cover)) *
           (1 + 0.1F * sample.speckle - 0.2F * sample.coarseness);
}

/// Crowns hide the forest floor from above. But samples a metre apart are for ground that is walked on, where
/// trees are models, so those show the floor itself: `litter`, with moss where it is moist.
HWY_INLINE SimdColor forest_color(const SimdSamples& sample, const GroundCover<SimdFloat>& cover,
                                  const SimdColor& litter) {
    const SimdColor moss = {78, 94, 52};
    const SimdFloat mossiness =
        ramp(0.2F, 2.6F, min(cover.moisture, 1.6F) + 0.9F * sample.speckle + 0.5F * sample.patches);
    return mix(mix(litter, moss, mossiness), tree_color(sample, cover), ramp(1.0F, 2.5F, sample.cell));
}

/// The materials' colours, mixed by their `fractions`.
HWY_INLINE SimdColor ground_color(const SimdSamples& sample, const GroundCover<SimdFloat>& cover,
                                  const PerMaterial<SimdFloat>& fractions) {
    PerMaterial<SimdColor> colors = material_colors(sample, cover);
    SimdColor& floor = colors[static_cast<int>(GroundMaterial::forest_floor)];
    floor = forest_color(sample, cover, floor);
    SimdColor color = {0, 0, 0};
    TAFONI_UNROLL(9)
    for (int i = 0; i < ground_material_count; ++i) color = color + colors[i] * fractions[i];
    const SimdFloat smooth = 0.7F * fractions[static_cast<int>(GroundMaterial::sand)] + cover.snow;
    return color * (1 + 0.045F * sample.speckle * (1 - smooth));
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
            : mix(sample.airless ? relief::regolith_color(sample) : ground, river_color, river_opacity);
    const auto channel = [](float value) {
        return static_cast<std::uint8_t>(std::clamp(value, 0.0F, 255.0F));
    };
    return {channel(color.r), channel(color.g), channel(color.b), 255};
}

bool shows_soil(const BiomeSample& sample) {
    return !sample.airless && sample.water != relief::sea && sample.water != relief::lake;
}

/// One vector's lanes, in memory.
struct Lanes {
    HWY_INLINE Lanes(SimdFloat vector) {
        store(vector.values, values);
    }  // NOLINT(*-explicit-*,*-member-init)

    HWY_ALIGN float values[lanes];
};

HWY_INLINE void store_colors(std::span<const BiomeSample> samples, const SimdColor& ground, SimdFloat snow,
                             Pixel* out) {
    const Lanes parts[] = {ground.red, ground.green, ground.blue, snow};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        out[i] = final_color(samples[i], {parts[0].values[i], parts[1].values[i], parts[2].values[i]},
                             parts[3].values[i]);
    }
}

HWY_INLINE void store_biomes(std::span<const BiomeSample> samples, const GroundCover<SimdFloat>& cover,
                             std::uint8_t* out) {
    const Lanes parts[] = {cover.snow,     cover.rock,        cover.debris,
                           cover.beach,    cover.trees,       cover.grass,
                           cover.moisture, cover.temperature, conifer_fraction(cover)};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const auto at = [&](int part) { return parts[part].values[i]; };
        out[i] = static_cast<std::uint8_t>(
            relief::biome_of(samples[i], {at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7), at(8)}));
    }
}

/// Stores the first `count` lanes, each from 0 to 255 and rounded down.
HWY_INLINE void store_as_bytes(SimdFloat values, std::size_t count, std::uint8_t* out) {
    const hn::Rebind<std::uint8_t, decltype(ints)> bytes;
    const auto narrowed = hn::DemoteTo(bytes, hn::ConvertTo(ints, values.values));
    if (count == lanes) return hn::StoreU(narrowed, bytes, out);
    std::uint8_t all[lanes];
    hn::StoreU(narrowed, bytes, all);
    std::copy_n(all, count, out);
}

}  // namespace

HWY_FLATTEN void color_samples(std::span<const BiomeSample> samples, std::span<Pixel> out) {
    for (std::size_t first = 0; first < samples.size(); first += lanes) {
        const std::span group = samples.subspan(first, std::min<std::size_t>(lanes, samples.size() - first));
        if (std::ranges::none_of(group, shows_soil)) {
            store_colors(group, {0, 0, 0}, 0, &out[first]);
            continue;
        }
        const SimdSamples loaded = load_samples(group);
        const GroundCover cover = cover_of(loaded);
        store_colors(group, ground_color(loaded, cover, land_materials(loaded, cover)), cover.snow,
                     &out[first]);
    }
}

HWY_FLATTEN void cover_each_sample(std::span<const BiomeSample> samples, const relief::CoverRow& out) {
    for (std::size_t first = 0; first < samples.size(); first += lanes) {
        const std::span group = samples.subspan(first, std::min<std::size_t>(lanes, samples.size() - first));
        const SimdSamples loaded = load_samples(group);
        const Submersion under = load_submersion(group);
        const GroundCover cover = cover_of(loaded);
        const PerMaterial<SimdFloat> land = land_materials(loaded, cover);
        store_colors(group, ground_color(loaded, cover, land), cover.snow, out.color + first);
        store_biomes(group, cover, out.biome + first);
        // A world has air everywhere or nowhere.
        const PerMaterial<SimdFloat> weights =
            rounded_weights(with_beds(land, loaded, cover, under), SimdFloat(group[0].airless ? 1.0F : 0.0F));
        for (int i = 0; i < ground_material_count; ++i)
            store_as_bytes(weights[i], group.size(), out.materials[i] + first);
        const CoverMasks masks = masks_of(loaded, cover, under);
        store_as_bytes(masks.sediment * 255 + 0.5F, group.size(), out.sediment + first);
        store_as_bytes(masks.wetness * 255 + 0.5F, group.size(), out.wetness + first);
        store_as_bytes(masks.canopy * 255 + 0.5F, group.size(), out.canopy + first);
    }
}

}  // namespace tafoni::HWY_NAMESPACE::ground_cover

namespace tafoni::HWY_NAMESPACE {
using ground_cover::color_samples;
using ground_cover::cover_each_sample;
}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(color_samples);
HWY_EXPORT(cover_each_sample);

void relief::cover_samples(std::span<const BiomeSample> samples, const CoverRow& out) {
    HWY_DYNAMIC_DISPATCH(cover_each_sample)(samples, out);
}

void relief::natural_colors(std::span<const BiomeSample> samples, std::span<Pixel> out) {
    assert(out.size() >= samples.size());
    HWY_DYNAMIC_DISPATCH(color_samples)(samples, out);
}

}  // namespace tafoni
#endif
