#include "planet/look.h"

#include "core/curve.h"

namespace tafoni::planet {
namespace {

using math::smoothstep;

// Offsets by the spacing of the level that adds them. The first three count that on a planet of Earth's size.
/// Degrees, shares of the rainfall, and the darkness of the soil.
constexpr Curve warmth_noise = {{{1000, 0}, {16000, 0.35}, {240000, 0.9}}};
constexpr Curve wetness_noise = {{{500, 0}, {8000, 0.06}, {60000, 0.1}, {480000, 0.2}}};
constexpr Curve stain_noise = {{{250, 0}, {8000, 0.17}, {60000, 0.26}, {480000, 0.34}}};
constexpr Curve patch_noise = {{{16, 0}, {64, 0.25}, {512, 0.45}, {4096, 0.3}, {32768, 0.25}}};
constexpr Curve speckle_noise = {{{0.02, 0.3}, {1, 0.4}, {8, 0.55}, {64, 0.4}, {512, 0.15}, {32768, 0.15}}};
constexpr double earth_radius = 6371000;
constexpr int coarsest_noise = 3;

/// Dust varies less than soil, and lava is this much darker.
constexpr double airless_stain = 0.2;
constexpr float mare_darkness = 1.05F;
/// The stain of the soil with no `rust`, and with all.
constexpr float palest = -0.35F;
constexpr float reddest = 3;

/// Rain grows by this share for each metre above the land around.
constexpr float orographic_gain = 0.0004F;
/// The most millimetres that dew and fog add to the rain.
constexpr float dew = 90;
/// Plants heed the summer. Biomes are tuned to a mean that is this much cooler than the warmest month.
constexpr float usual_summer = 6.5F;
/// However hot its summer, land with a cold mean counts as no warmer than this, and has conifers.
constexpr float boreal_warmth = 6.8F;
/// Nor does a summer count for more than this, so the snow lies wherever the ground is frozen deep.
constexpr float most_thaw = 13;
/// What little falls on an ice sheet stays.
constexpr float lying_snow = 150;
/// The yearly mean at which the sea is frozen. Lakes thaw with the land around them.
constexpr float freezing = -8;

template <class Amplitude>
Fractal noise_of(const Random& random, const Scale& scale, const Amplitude& amplitude) {
    const Steps steps = noise_steps(random, [&](int level) { return amplitude(scale.spacing(level)); });
    return {std::make_shared<Globe>(refined(Globe(coarsest_noise - 1, 0), base_level - 2, steps)),
            scale.finest_level(), steps};
}

template <class Amplitude>
auto by_angle(const Scale& scale, const Amplitude& amplitude) {
    return [&amplitude, radius = scale.radius()](double spacing) {
        return amplitude(spacing * earth_radius / radius);
    };
}

/// Lava plains and bright young craters.
Fractal airless_stain_of(const Random& random, const Scale& scale, const Shape& shape,
                         const Craters& craters) {
    const Steps steps = noise_steps(random, [&](int level) {
        return airless_stain * by_angle(scale, stain_noise)(scale.spacing(level));
    });
    Globe root = refined(Globe(coarsest_noise - 1, 0), shape.heights->level(), steps);
    if (shape.maria) {
        for (int i = 0; i < root.size(); ++i) root[i] += mare_darkness * (*shape.maria)[i];
    }
    craters.stamp_all(Craters::Effect::darkness, root);
    return {std::make_shared<Globe>(std::move(root)), scale.finest_level(), steps,
            std::bind_front(&Craters::stamp, &craters, Craters::Effect::darkness)};
}

}  // namespace

Look::Look(const PlanetParams& params, const Scale& scale, const Shape& shape, const Craters& craters)
    : airless_(!params.air),
      rust_(math::mix(palest, reddest, static_cast<float>(params.rust))),
      warmth_(noise_of(Random(params.seed).fork("warmth"), scale, by_angle(scale, warmth_noise))),
      wetness_(noise_of(Random(params.seed).fork("wetness"), scale, by_angle(scale, wetness_noise))),
      patches_(noise_of(Random(params.seed).fork("patches"), scale, patch_noise)),
      speckle_(noise_of(Random(params.seed).fork("speckle"), scale, speckle_noise)),
      stain_(airless_ ? airless_stain_of(Random(params.seed).fork("stain"), scale, shape, craters)
                      : noise_of(Random(params.seed).fork("stain"), scale, by_angle(scale, stain_noise))),
      bedrock_(params.seed, 0) {}

std::vector<relief::Setting> Look::settings(const Probe& probe, std::span<const Exposure> exposures) const {
    const auto read = [&](const Fractal& noise) {
        return probe.linear(std::bind_front(&Fractal::read, &noise));
    };
    const std::vector<float> warmth = read(warmth_);
    const std::vector<float> wetness = read(wetness_);
    const std::vector<float> patches = read(patches_);
    const std::vector<float> speckle = read(speckle_);
    const std::vector<float> stain = read(stain_);

    std::vector<relief::Setting> settings(exposures.size());
    for (std::size_t i = 0; i < settings.size(); ++i) {
        const auto& [weather, prominence, northing] = exposures[i];
        const float mean = mean_temperature(weather) + warmth[i];
        const float summer = std::max(weather.temperature[0], weather.temperature[1]) + warmth[i];
        const float fallen = yearly_rainfall(weather);
        const float rain = (fallen + std::min(0.4F * fallen, dew)) * std::max(1 + wetness[i], 0.0F) *
                           std::clamp(1 + orographic_gain * prominence, 0.7F, 1.6F);
        const float felt = std::max(mean, std::min({summer - usual_summer, boreal_warmth, mean + most_thaw}));
        settings[i] = {
            .temperature = felt,
            .rainfall = rain + std::min(8 * rain, lying_snow) * smoothstep(5.0F, 1.0F, summer),
            .patches = patches[i],
            .speckle = speckle[i],
            .stain = stain[i] + (airless_ ? 0 : rust_),
            .lake_ice = smoothstep(0.0F, -2.0F, felt),
            // The noise counts once more than on land, which frays the edge of the pack.
            .sea_ice = smoothstep(freezing + 0.5F, freezing - 0.5F, mean + warmth[i] + 0.8F * patches[i]),
            .hemisphere = std::clamp(3 * northing, -1.0F, 1.0F),
            .wildness = 1,
            .airless = airless_};
    }
    return settings;
}

}  // namespace tafoni::planet
