// The ground's materials, their colours and its masks, from its cover. Like the cover, they are empirical,
// and written once for `float` and for a SIMD vector. Colours are sRGB, from 0 to 255.

// Highway's guard: the file is read again whenever the target changes.
#if defined(TAFONI_RELIEF_MATERIALS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TAFONI_RELIEF_MATERIALS_INL_H
#undef TAFONI_RELIEF_MATERIALS_INL_H
#else
#define TAFONI_RELIEF_MATERIALS_INL_H
#endif

#include "relief/biomes.h"
#include "relief/cover-inl.h"

#include <array>

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE::ground_cover {

/// A value for each `GroundMaterial`.
template <class T>
using PerMaterial = std::array<T, ground_material_count>;

/// Each is 1 where it holds, and otherwise 0.
template <class Real>
struct Submersion {
    Real river;
    Real still_water;  ///< An open sea or lake.
    Real ice;
};

HWY_INLINE Submersion<float> submersion_of(const relief::BiomeSample& sample) {
    const bool is_frozen = sample.ice > 0.5F;
    const bool is_still = sample.water == relief::sea || sample.water == relief::lake;
    return {sample.water == relief::river ? 1.0F : 0.0F, is_still && !is_frozen ? 1.0F : 0.0F,
            is_frozen ? 1.0F : 0.0F};
}

template <class Real>
HWY_INLINE Real aridity_of(const auto& sample, const GroundCover<Real>& cover) {
    return ramp(0.8F, 0.3F, cover.moisture) * ramp(0.0F, 8.0F, cover.temperature) *
           (1 - 0.85F * sample.cleared);
}

/// From 0 to 1: how far bare sediment is the sand of dunes.
HWY_INLINE auto dune_fraction(const auto& sample) {
    return ramp(40.0F, 20.0F, sample.rainfall) * (1 - sample.cleared);
}

/// The fractions of dry land that the materials take. They sum to 1.
template <class Sample, class Real>
HWY_INLINE PerMaterial<Real> land_materials(const Sample& sample, const GroundCover<Real>& cover) {
    // Each layer takes its share of what the layers above it leave.
    const Real thawed = 1 - cover.snow;
    const Real unpaved = thawed - sample.road;
    const Real outcrop = unpaved * cover.rock;
    const Real debris = (unpaved - outcrop) * cover.debris;
    const Real beach = (unpaved - outcrop - debris) * cover.beach;
    const Real fertile = unpaved - outcrop - debris - beach;
    const Real open = fertile * (1 - cover.trees);
    const Real bare = open * (1 - cover.grass);

    // Gentle sediment on a valley's floor is gravel, or sand in deserts. By the sea it is sand, and elsewhere
    // scree.
    const Real seaside = ramp(8.0F, 4.0F, sample.altitude);
    const Real talus = debris * max(ramp(0.28F, 0.38F, sample.slope), (1 - sample.silt) * (1 - seaside)) *
                       (1 - dune_fraction(sample));
    const Real sandy = max(max(0.8F * aridity_of(sample, cover), seaside), dune_fraction(sample));
    // Dry soil has drifts of sand on the flats.
    const Real drifts = bare * aridity_of(sample, cover) * ramp(0.1F, 0.0F, sample.slope) *
                        ramp(-0.1F, 1.0F, 0.25F + 0.3F * sample.patches + 0.4F * sample.silt);
    return {outcrop * (1 - cover.rubble),
            outcrop * cover.rubble + talus,
            (debris - talus) * (1 - sandy),
            (debris - talus) * sandy + beach + drifts,
            bare - drifts,
            open - bare,
            fertile - open,
            cover.snow,
            sample.road};
}

/// `land` with the beds of rivers, lakes and seas in its place where they lie, and snow on their ice.
template <class Sample, class Real>
HWY_INLINE PerMaterial<Real> with_beds(PerMaterial<Real> land, const Sample& sample,
                                       const GroundCover<Real>& cover, const Submersion<Real>& under) {
    // Rivers run unseen under snow.
    const Real river = under.river * (1 - cover.snow);
    const Real bed = river + under.still_water;
    const Real rock = cover.rock * (1 - 0.6F * under.river);
    // Waves leave sand below the level of the sea, and shingle round higher lakes, whose depths are mud.
    const Real sand = under.still_water * ramp(1.0F, 0.0F, sample.altitude);
    const Real mud = (under.still_water - sand) * ramp(0.5F, 3.0F, sample.depth);
    for (Real& fraction : land) fraction = fraction * (1 - bed - under.ice);
    const auto add = [&](GroundMaterial material, Real fraction) HWY_ATTR {
        land[static_cast<int>(material)] = land[static_cast<int>(material)] + fraction;
    };
    add(GroundMaterial::rock, bed * rock);
    add(GroundMaterial::gravel, (bed - sand - mud) * (1 - rock));
    add(GroundMaterial::sand, sand * (1 - rock));
    add(GroundMaterial::soil, mud * (1 - rock));
    add(GroundMaterial::snow, under.ice);
    return land;
}

/// Whole numbers that sum to 255. Rounding the running totals, and not the fractions, keeps that sum exact.
/// Where `airless` is 1, all loose ground but scree is regolith, which counts as soil.
template <class Real>
HWY_INLINE PerMaterial<Real> rounded_weights(PerMaterial<Real> fractions, Real airless) {
    const auto soil = static_cast<int>(GroundMaterial::soil);
    for (const GroundMaterial material : {GroundMaterial::gravel, GroundMaterial::sand}) {
        Real& fraction = fractions[static_cast<int>(material)];
        fractions[soil] = fractions[soil] + fraction * airless;
        fraction = fraction * (1 - airless);
    }
    Real total = 0.0F;
    Real given = 0.0F;
    for (Real& fraction : fractions) {
        total = total + max(fraction, 0.0F);
        fraction = round_down(total * 255 + 0.5F) - given;
        given = given + fraction;
    }
    return fractions;
}

/// Each from 0 to 1. Scatter rules read them, so they are part of a recipe's shape.
template <class Real>
struct CoverMasks {
    Real sediment;
    Real wetness;
    Real canopy;
};

template <class Sample, class Real>
HWY_INLINE CoverMasks<Real> masks_of(const Sample& sample, const GroundCover<Real>& cover,
                                     const Submersion<Real>& under) {
    const Real water = under.river + under.still_water + under.ice;
    // The topographic wetness index (Beven and Kirkby, 1979), with a fourth root in place of its logarithm.
    const Real index = root(root(sample.area / (sample.cell * (sample.slope + 0.02F))));
    const Real seepage = max((index - 1.3F) / (index + 3), 0.0F);
    const Real damp =
        mix(seepage, Real(1.0F), 0.45F * sample.silt) * mix(0.5F, 1.0F, ramp(0.1F, 1.0F, cover.moisture));
    // Sediment that plants have overgrown stays below one half.
    const Real overgrown =
        0.4F * max(ramp(0.05F, 0.3F, sample.sediment * (1 + 0.5F * sample.speckle)), sample.silt);
    // Where no mantle tells where talus lies, slopes near its angle of repose stand for it.
    const Real reposing = sample.soilless * ramp(0.3F, 0.5F, sample.slope);
    return {.sediment = mix(max(max(cover.debris, overgrown), reposing), cover.rubble, cover.rock),
            .wetness = max(damp, water),
            .canopy = cover.trees * (1 - cover.snow) * (1 - cover.rock) * (1 - cover.debris) *
                      (1 - cover.beach) * (1 - water)};
}

template <class Real>
struct Rgb {
    Real red, green, blue;

    HWY_INLINE Rgb operator+(const Rgb& other) const {
        return {red + other.red, green + other.green, blue + other.blue};
    }
    HWY_INLINE Rgb operator-(const Rgb& other) const {
        return {red - other.red, green - other.green, blue - other.blue};
    }
    HWY_INLINE Rgb operator*(Real factor) const { return {red * factor, green * factor, blue * factor}; }
};

template <class Sample, class Real>
HWY_INLINE Rgb<Real> grass_color(const Sample& sample, const GroundCover<Real>& cover) {
    const Rgb<Real> straw = {164, 152, 104};
    const Rgb<Real> meadow = {106, 128, 72};
    const Rgb<Real> moor = {124, 122, 90};
    const Rgb<Real> grass = mix(straw, meadow, ramp(0.4F, 1.0F, cover.moisture + 0.12F * sample.speckle));
    return mix(moor, grass, ramp(1.0F, 6.0F, cover.temperature));
}

template <class Sample, class Real>
HWY_INLINE PerMaterial<Rgb<Real>> material_colors(const Sample& sample, const GroundCover<Real>& cover) {
    const Rgb<Real> earth = {140, 126, 104};
    const Rgb<Real> dust = {182, 154, 116};
    const Rgb<Real> beach_sand = {216, 198, 154};
    const Rgb<Real> dune_sand = {212, 166, 112};
    const Rgb<Real> grey_rock = {124, 122, 120};
    const Rgb<Real> brown_rock = {140, 114, 92};
    const Rgb<Real> litter = {104, 84, 60};
    const Rgb<Real> snow = {240, 243, 248};
    // The tint of the rock strata is subtracted, so that positive beds are dark red.
    const Rgb<Real> tint = Rgb<Real>{-4, 18, 20} * sample.bedding;
    const Real aridity = aridity_of(sample, cover);

    // A desert's uplands show the dark varnish of their stones.
    const Real stoniness = ramp(
        -0.01F, 0.11F,
        sample.slope * (0.3F + 0.7F * sample.coarseness) + 0.045F * sample.bedding + 0.012F * sample.patches);
    const Rgb<Real> soil =
        mix(earth, dust, aridity) * (1 - 0.3F * sample.wildness * aridity * stoniness) - tint * 0.7F;
    const Rgb<Real> rock = mix(grey_rock, brown_rock, aridity);
    // Scree is freshly broken, and so paler than its cliff.
    const Rgb<Real> scree = (rock - tint * 0.5F) * (1.08F + 0.07F * sample.speckle);
    const Rgb<Real> sand = mix(beach_sand - tint * (0.5F * aridity), dune_sand, dune_fraction(sample));
    return {rock - tint, scree, mix(scree, soil, Real(0.3F)),        sand, soil, grass_color(sample, cover),
            litter,      snow,  mix(soil, scree, Real(0.4F)) * 1.05F};
}

}  // namespace tafoni::HWY_NAMESPACE::ground_cover
HWY_AFTER_NAMESPACE();

#endif
