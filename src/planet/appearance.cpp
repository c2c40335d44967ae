#include "planet/appearance.h"

#include "core/curve.h"

#include <cassert>

namespace tafoni::planet {
namespace {

using math::smoothstep;

// Each curve maps a subdivision level's vertex spacing, in metres, to the amplitude of the noise that the
// level adds. Warmth is in degrees, and wetness is a fraction of the rainfall. *Stain* is the darkness of the
// soil. Patches and speckle are unitless noise that breaks up the borders of biomes.
constexpr Curve warmth_noise = {{{1000, 0}, {16000, 0.35}, {240000, 0.9}}};
constexpr Curve wetness_noise = {{{500, 0}, {8000, 0.06}, {60000, 0.1}, {480000, 0.2}}};
constexpr Curve stain_noise = {{{250, 0}, {8000, 0.17}, {60000, 0.26}, {480000, 0.34}}};
constexpr Curve patch_noise = {{{16, 0}, {64, 0.25}, {512, 0.45}, {4096, 0.3}, {32768, 0.25}}};
constexpr Curve speckle_noise = {{{0.02, 0.3}, {1, 0.4}, {8, 0.55}, {64, 0.4}, {512, 0.15}, {32768, 0.15}}};
constexpr int coarsest_noise_level = 3;

/// Scales the stain noise on an airless planet.
constexpr double airless_stain_scale = 0.2;
/// The stain added on maria (lava plains).
constexpr float mare_darkness = 1.05F;
/// The soil's stain when `params.rust` is 0, and when it is 1.
constexpr float min_rust_stain = -0.35F;
constexpr float max_rust_stain = 3;

/// Rain grows by this fraction for each metre above the surrounding land.
constexpr float orographic_gain = 0.0004F;
/// The most millimetres that dew and fog add to the rain.
constexpr float max_dew = 90;
/// Plants respond to an *effective temperature*, which raises the yearly mean where summers are warm:
///   max(mean, min(summer - typical_summer_excess, boreal_warmth, mean + max_summer_warming))
/// In the climate that biomes are tuned to, summer is this many degrees above the mean.
constexpr float typical_summer_excess = 6.5F;
/// Keeps cold land with hot summers in the conifer zone. Degrees Celsius.
constexpr float boreal_warmth = 6.8F;
/// Keeps snow on deeply frozen land. Degrees.
constexpr float max_summer_warming = 13;
/// The most millimetres added to the rainfall of an ice sheet. Little snow falls there, but none melts.
constexpr float max_snow_bonus = 150;
/// The yearly mean at which the sea is frozen. Lakes thaw with the land around them.
constexpr float sea_ice_temperature = -8;

/// Noise on the sphere with `amplitude(spacing)` at each level. Its coarse levels are precomputed.
template <class Amplitude>
SphereFractal noise_fractal(const Random& random, const PlanetScale& scale, const Amplitude& amplitude) {
    const RefinementSchedule schedule =
        noise_schedule(random, [&](int level) { return amplitude(scale.spacing(level)); });
    return {std::make_shared<SphereGrid>(
                refined(SphereGrid(coarsest_noise_level - 1, 0), base_level - 2, schedule)),
            scale.finest_level(), schedule};
}

/// Adapts an amplitude curve so that features have the same angular size on any planet as on Earth.
template <class Amplitude>
auto at_earth_scale(const PlanetScale& scale, const Amplitude& amplitude) {
    return [&amplitude, radius = scale.radius()](double spacing) {
        return amplitude(spacing * earth_radius / radius);
    };
}

/// The soil's darkness on an airless world: noise, dark maria and bright young craters.
SphereFractal airless_stain_of(const Random& random, const PlanetScale& scale, const Continents& continents,
                               const Craters& craters) {
    const RefinementSchedule schedule = noise_schedule(random, [&](int level) {
        return airless_stain_scale * at_earth_scale(scale, stain_noise)(scale.spacing(level));
    });
    SphereGrid root = refined(SphereGrid(coarsest_noise_level - 1, 0), continents.heights->level(), schedule);
    if (continents.maria) {
        for (int i = 0; i < root.size(); ++i) root[i] += mare_darkness * (*continents.maria)[i];
    }
    craters.stamp_all(Craters::Effect::darkness, root);
    return {std::make_shared<SphereGrid>(std::move(root)), scale.finest_level(), schedule,
            std::bind_front(&Craters::stamp, &craters, Craters::Effect::darkness)};
}

}  // namespace

AppearanceModel::AppearanceModel(const PlanetParams& params, const PlanetScale& scale,
                                 const Continents& continents, const Craters& craters)
    : airless_(!params.air),
      rust_(math::mix(min_rust_stain, max_rust_stain, static_cast<float>(params.rust))),
      warmth_(noise_fractal(Random(params.seed).fork("warmth"), scale, at_earth_scale(scale, warmth_noise))),
      wetness_(
          noise_fractal(Random(params.seed).fork("wetness"), scale, at_earth_scale(scale, wetness_noise))),
      patches_(noise_fractal(Random(params.seed).fork("patches"), scale, patch_noise)),
      speckle_(noise_fractal(Random(params.seed).fork("speckle"), scale, speckle_noise)),
      stain_(airless_ ? airless_stain_of(Random(params.seed).fork("stain"), scale, continents, craters)
                      : noise_fractal(Random(params.seed).fork("stain"), scale,
                                      at_earth_scale(scale, stain_noise))),
      bedrock_(params.seed, 0) {}

std::vector<relief::LocalClimate> AppearanceModel::biome_climates(
    const SphereInterpolator& interpolator, std::span<const ClimateSample> climates) const {
    assert(climates.size() == interpolator.taps().size());
    const auto read = [&](const SphereFractal& noise) {
        return interpolator.linear(std::bind_front(&SphereFractal::read, &noise));
    };
    const std::vector<float> warmth = read(warmth_);
    const std::vector<float> wetness = read(wetness_);
    const std::vector<float> patches = read(patches_);
    const std::vector<float> speckle = read(speckle_);
    const std::vector<float> stain = read(stain_);

    std::vector<relief::LocalClimate> results(climates.size());
    for (std::size_t i = 0; i < results.size(); ++i) {
        const auto& [weather, prominence, sine_latitude] = climates[i];
        const float yearly_mean = mean_temperature(weather) + warmth[i];
        const float summer = std::max(weather.temperature[0], weather.temperature[1]) + warmth[i];
        const float precipitation = yearly_rainfall(weather);
        // Add dew, and then scale by the noise and by the lift over high ground.
        const float rain = (precipitation + std::min(0.4F * precipitation, max_dew)) *
                           std::max(1 + wetness[i], 0.0F) *
                           std::clamp(1 + orographic_gain * prominence, 0.7F, 1.6F);
        const float effective_temperature = std::max(
            yearly_mean,
            std::min({summer - typical_summer_excess, boreal_warmth, yearly_mean + max_summer_warming}));
        results[i] = {.temperature = effective_temperature,
                      .rainfall = rain + std::min(8 * rain, max_snow_bonus) * smoothstep(5.0F, 1.0F, summer),
                      .patches = patches[i],
                      .speckle = speckle[i],
                      .stain = stain[i] + (airless_ ? 0 : rust_),
                      .lake_ice = smoothstep(0.0F, -2.0F, effective_temperature),
                      // The temperature noise is added a second time, which frays the edge of the pack ice.
                      .sea_ice = smoothstep(sea_ice_temperature + 0.5F, sea_ice_temperature - 0.5F,
                                            yearly_mean + warmth[i] + 0.8F * patches[i]),
                      .hemisphere = std::clamp(3 * sine_latitude, -1.0F, 1.0F),
                      .wildness = 1,
                      .airless = airless_};
    }
    return results;
}

}  // namespace tafoni::planet
