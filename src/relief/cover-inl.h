// Ground cover (snow, rock, beach, trees and grass) from climate and slope. Biomes, splat weights and colours
// all follow it. The formulas are empirical. They are written once, for `float` and for a SIMD vector, and
// give the same bits for both.

// Highway's guard: the file is read again whenever the target changes.
#if defined(TAFONI_RELIEF_COVER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TAFONI_RELIEF_COVER_INL_H
#undef TAFONI_RELIEF_COVER_INL_H
#else
#define TAFONI_RELIEF_COVER_INL_H
#endif

#include "core/lanes-inl.h"

#include <cmath>

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE::ground_cover {

/// A vector that a float converts to, so that formulas can mix the two.
struct SimdFloat {
    HWY_INLINE SimdFloat(Floats vector) : values(vector) {}        // NOLINT(*-explicit-*)
    HWY_INLINE SimdFloat(float scalar) : values(splat(scalar)) {}  // NOLINT(*-explicit-*)

    Floats values;
};

HWY_INLINE SimdFloat operator+(SimdFloat a, SimdFloat b) {
    return a.values + b.values;
}
HWY_INLINE SimdFloat operator-(SimdFloat a, SimdFloat b) {
    return a.values - b.values;
}
HWY_INLINE SimdFloat operator*(SimdFloat a, SimdFloat b) {
    return a.values * b.values;
}
HWY_INLINE SimdFloat operator/(SimdFloat a, SimdFloat b) {
    return a.values / b.values;
}
HWY_INLINE SimdFloat operator-(SimdFloat a) {
    return hn::Neg(a.values);
}

// These compare and select, since processors' own min and max disagree about NaN and the sign of zero.
HWY_INLINE float min(float a, float b) {
    return b < a ? b : a;
}
HWY_INLINE float max(float a, float b) {
    return a < b ? b : a;
}
HWY_INLINE SimdFloat min(SimdFloat a, SimdFloat b) {
    return hn::IfThenElse(hn::Lt(b.values, a.values), b.values, a.values);
}
HWY_INLINE SimdFloat max(SimdFloat a, SimdFloat b) {
    return hn::IfThenElse(hn::Lt(a.values, b.values), b.values, a.values);
}

HWY_INLINE float root(float a) {
    return std::sqrt(a);
}
HWY_INLINE SimdFloat root(SimdFloat a) {
    return hn::Sqrt(a.values);
}

HWY_INLINE float round_down(float a) {
    return std::floor(a);
}
HWY_INLINE SimdFloat round_down(SimdFloat a) {
    return hn::Floor(a.values);
}

HWY_INLINE auto mix(const auto& from, const auto& to, auto t) {
    return from + (to - from) * t;
}

/// Smoothstep: 0 where `x` is at `from`, and 1 where it is at `to`, which may be the smaller. The division
/// folds away where the ends are constants.
HWY_INLINE auto ramp(auto from, auto to, auto x) {
    const auto t = min(max((x - from) * (1.0F / (to - from)), 0.0F), 1.0F);
    return t * t * (3 - 2 * t);
}

/// A ramp that is widened by `spread` at each end, times the sample's `coarseness`, which nears 1 as samples
/// grow kilometres wide.
HWY_INLINE auto broad_ramp(float from, float to, float spread, const auto& sample, auto x) {
    return ramp(from - spread * sample.coarseness, to + spread * sample.coarseness, x);
}

/// Layers from the top down, each as the fraction that it hides of the layers beneath.
template <class Real>
struct GroundCover {
    Real snow;
    Real rock;
    /// Bare scree, gravel or sand.
    Real debris;
    Real beach;
    Real trees;
    Real grass;
    /// Rainfall over potential evaporation.
    Real moisture;
    /// The temperature in degrees Celsius, adjusted for shade and noise.
    Real temperature;
    /// The fraction of `rock` that is scree, where the ground has no mantle to tell where talus lies.
    Real rubble;
};

/// `Sample` is a `BiomeSample`, or a struct with the same members as `SimdFloat`s. Temperature is in degrees
/// Celsius, rainfall in millimetres a year, altitude in metres, and slope is rise over run. `shade` is the
/// slope away from the sun, `silt` is 1 on valley floors, `wildness` favours forest, and `patches` and
/// `speckle` are broad and fine noise.
template <class Sample, class Real = decltype(Sample::slope)>
HWY_INLINE GroundCover<Real> cover_of(const Sample& sample) {
    const Real temperature =
        sample.temperature - 1.6F * sample.shade + 0.7F * sample.patches + 0.35F * sample.speckle;
    const Real concavity = min(max(-sample.convexity, -0.5F), 0.5F);
    const Real water_gain =
        1 + 0.5F * sample.silt + 0.5F * concavity + 0.2F * sample.shade + 0.16F * sample.patches;
    // The divisor is the potential evaporation, in millimetres a year.
    const Real moisture = sample.rainfall * water_gain / (280 + 40 * max(sample.temperature, 0.0F));
    const Real vegetation =
        ramp(0.1F, 0.6F, moisture + 0.06F * sample.speckle) * ramp(-2.5F, 1.5F, temperature);
    const Real unpaved = 1 - sample.road;

    // Rock shows on steep ground, and on cold slopes. Roots hold steeper ground than bare soil does.
    const Real steepness = sample.slope - 0.35F * concavity + 0.07F * sample.speckle + 0.06F * sample.patches;
    const Real oversteepness =
        steepness - mix(0.26F, mix(0.55F, 0.8F, ramp(0.0F, 6.0F, temperature)), vegetation);
    const Real stripped = ramp(0.0F, 0.26F, oversteepness);
    const Real rock =
        max(mix(stripped, sample.bedrock, sample.mantled),
            ramp(0.5F, -2.5F, temperature) * ramp(0.1F, 0.4F, sample.slope) * (1 - sample.mantled));
    const Real debris =
        ramp(0.35F, 0.75F, sample.sediment + 0.12F * sample.speckle * ramp(0.0F, 0.2F, sample.sediment));
    // Woods keep to the slopes, and leave clearings and the valley floors to grass.
    const Real woodiness = min(moisture, 0.9F + 0.2F * moisture) + 0.3F * sample.patches +
                           0.13F * sample.speckle + 0.3F * ramp(0.0F, 0.35F, sample.slope) -
                           0.35F * sample.silt + 0.3F * sample.wildness * ramp(0.55F, 1.3F, moisture);
    return {
        .snow = broad_ramp(-1.6F, -3.0F, -0.6F, sample, temperature + sample.snow_warming - 3 * concavity) *
                ramp(1.05F, 0.72F, steepness) *
                ramp(20.0F, 150.0F, max(sample.rainfall, sample.min_snowfall)) * unpaved,
        .rock = rock,
        .debris = debris,
        .beach = ramp(1.8F, 0.8F,
                      sample.altitude - 14 * sample.slope + 0.5F * sample.speckle + 0.7F * sample.patches) *
                 ramp(0.7F, 0.4F, sample.slope) * (1 - sample.coarseness),
        .trees = broad_ramp(1.08F, 1.24F, 0.36F, sample, woodiness) *
                 broad_ramp(3.0F, 4.2F, 1.2F, sample, temperature + 0.8F * sample.speckle) * unpaved,
        .grass = vegetation,
        .moisture = moisture,
        .temperature = temperature,
        .rubble = (1 - sample.mantled) * ramp(0.32F, 0.2F, oversteepness - 0.5F * concavity)};
}

/// The fraction of the trees that are conifers.
template <class Real>
HWY_INLINE Real conifer_fraction(const GroundCover<Real>& cover) {
    return ramp(9.5F, 6.5F, cover.temperature);
}

}  // namespace tafoni::HWY_NAMESPACE::ground_cover
HWY_AFTER_NAMESPACE();

#endif
