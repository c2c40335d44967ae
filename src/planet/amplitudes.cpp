// All the tuned numbers of `classic` and `fractal` planets. Each curve is a function of a level's spacing in
// metres.
#include "planet/amplitudes.h"

#include "core/curve.h"
#include "relief/amplitude.h"

namespace tafoni::planet {
namespace {

/// Classic offsets start at `classic_first_offset` metres and shrink by `classic_gain` each level. At fine
/// levels they are capped at `classic_max_slope` times the spacing.
constexpr double classic_first_offset = 4200;
constexpr double classic_gain = 0.68;
constexpr double classic_max_slope = 0.12;

/// The offset of nearly flat ground, as a fraction of the spacing. It shapes coastlines and roughens plains.
constexpr Curve flat_offset_curve = {{{0.01, 0.04}, {1, 0.015}, {32, 0.007}, {2048, 0.004}, {32768, 0.0006}}};
/// The cap on that offset, in metres. A larger one would break continental shelves into islands too small to
/// count when the ocean's area is measured.
constexpr double max_flat_offset = 60;
/// The offset per metre of rise.
constexpr Curve slope_gain_curve = {
    {{0.25, 0.06}, {4, 0.09}, {32, 0.14}, {512, 0.24}, {4096, 0.22}, {32768, 0.12}}};
/// The offset per metre of height, which gives mountain ranges their peaks.
constexpr Curve height_gain_curve = {
    {{256, 0}, {512, 0.04}, {1024, 0.09}, {2048, 0.16}, {4096, 0.21}, {32768, 0.18}}};
constexpr Range mountain_heights = {500, 3000};  ///< Metres. `height_gain_curve` acts on this range.
/// The fraction of any `roughness` above 1 that takes effect. The full amount would flood coasts on fine maps
/// that are dry on coarse maps.
constexpr Curve excess_roughness_curve = {{{1024, 1}, {4096, 0.15}}};
/// Scales the detail of an airless world, which dust softens and whose relief is mostly craters.
constexpr double airless_detail_scale = 0.42;

relief::Amplitude classic_level_amplitude(const PlanetParams& params, const PlanetScale& scale, int level) {
    const double offset =
        scale.height_scale() *
        std::min(classic_first_offset * math::pow(classic_gain, level),
                 classic_max_slope * scale.spacing(level) / scale.height_scale() * params.relief);
    // Detail is damped over a user's map, to preserve its coastlines.
    const double detail = level < base_level ? 1 : params.roughness * (params.elevation.value ? 0.2 : 1);
    return {.everywhere = static_cast<float>(detail * offset)};
}

relief::Amplitude fractal_level_amplitude(const PlanetParams& params, const PlanetScale& scale, int level) {
    const double spacing = scale.spacing(level);
    const double roughness =
        std::min(params.roughness, math::mix(1.0, params.roughness, excess_roughness_curve(spacing)));
    const double detail = roughness * (params.air ? 1 : airless_detail_scale);
    return relief::fractal_amplitude(
        spacing, {.flat_offset = std::min(roughness * params.relief * flat_offset_curve(spacing) * spacing,
                                          max_flat_offset),
                  .slope_gain = detail * slope_gain_curve(spacing),
                  .height_gain = detail * height_gain_curve(spacing),
                  .mountain_heights = mountain_heights,
                  .height_scale = scale.height_scale()});
}

}  // namespace

RefinementSchedule displacement_steps(const PlanetParams& params, const PlanetScale& scale) {
    return [params, scale](int level) -> relief::Refinement {
        const Random random = Random(params.seed).fork("offsets", level);
        if (params.method == PlanetMethod::classic)
            return {relief::Interpolation::linear, classic_level_amplitude(params, scale, level), random};
        return {relief::Interpolation::butterfly, fractal_level_amplitude(params, scale, level), random};
    };
}

}  // namespace tafoni::planet
