// The character of `classic` and `fractal` planets. Curves run over a level's spacing in metres.
#include "planet/amplitudes.h"

#include "core/curve.h"

namespace tafoni::planet {
namespace {

/// Classic offsets start at this many metres, and shrink by so much a level, and faster among hills.
constexpr double classic_first_offset = 4200;
constexpr double classic_gain = 0.68;
constexpr double classic_steepest = 0.12;

/// The offset even of level ground, as a share of the spacing. It draws coasts and ruffles plains.
constexpr Curve plain_slope = {{{0.01, 0.04}, {1, 0.015}, {32, 0.007}, {2048, 0.004}, {32768, 0.0006}}};
/// In metres. More would break a shelf into islands too small for the sea's measure to count.
constexpr double most_plain_offset = 60;
constexpr Curve share_of_rise = {
    {{0.25, 0.06}, {4, 0.09}, {32, 0.14}, {512, 0.24}, {4096, 0.22}, {32768, 0.12}}};
constexpr double steepest_slope = 0.8;
/// Offsets that follow the height give ranges their peaks.
constexpr Curve share_of_height = {
    {{256, 0}, {512, 0.04}, {1024, 0.09}, {2048, 0.16}, {4096, 0.21}, {32768, 0.18}}};
constexpr Range mountain_heights = {500, 3000};
/// How much of a roughness above 1 is felt. All of it would flood coasts on fine maps that are dry on coarse
/// ones.
constexpr Curve share_of_excess = {{{1024, 1}, {4096, 0.15}}};
/// Dust softens an airless world, whose relief is mostly its craters'.
constexpr double airless_share = 0.42;

relief::Amplitude classic_amplitude(const PlanetParams& params, const Scale& scale, int level) {
    const double offset =
        scale.stature() * std::min(classic_first_offset * math::pow(classic_gain, level),
                                   classic_steepest * scale.spacing(level) / scale.stature() * params.relief);
    // The user's coasts must survive.
    const double detail = level < base_level ? 1 : params.roughness * (params.elevation.value ? 0.2 : 1);
    return {.everywhere = static_cast<float>(detail * offset)};
}

relief::Amplitude fractal_amplitude(const PlanetParams& params, const Scale& scale, int level) {
    const double spacing = scale.spacing(level);
    const double roughness =
        std::min(params.roughness, math::mix(1.0, params.roughness, share_of_excess(spacing)));
    const double detail = roughness * (params.air ? 1 : airless_share);
    return {
        .least = static_cast<float>(
            std::min(roughness * params.relief * plain_slope(spacing) * spacing, most_plain_offset)),
        .per_rise = static_cast<float>(detail * share_of_rise(spacing)),
        .most_rise = static_cast<float>(steepest_slope * 2 * spacing),
        .per_height = static_cast<float>(detail * share_of_height(spacing)),
        .foot = static_cast<float>(scale.stature() * mountain_heights.low),
        .most_height = static_cast<float>(scale.stature() * (mountain_heights.high - mountain_heights.low))};
}

}  // namespace

Steps displacement_steps(const PlanetParams& params, const Scale& scale) {
    return [params, scale](int level) -> relief::Refinement {
        const Random random = Random(params.seed).fork("offsets", level);
        if (params.method == PlanetMethod::classic)
            return {relief::Interpolation::linear, classic_amplitude(params, scale, level), random};
        return {relief::Interpolation::butterfly, fractal_amplitude(params, scale, level), random};
    };
}

}  // namespace tafoni::planet
