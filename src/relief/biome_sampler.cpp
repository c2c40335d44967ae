#include "relief/biome_sampler.h"

#include "core/curve.h"

#include <cmath>
#include <numeric>

namespace tafoni::relief {
namespace {

/// Each `Curve` here interpolates between {sample spacing in metres, value} knots.
///
/// Slopes measured over long distances are gentler than the real ground, so they are multiplied by this.
constexpr Curve slope_correction = {{{1, 0.9}, {32, 1}, {512, 1.7}, {8192, 5}}};
/// Fine bumps gather no water and shed no soil, so their curvature counts for less.
constexpr Curve curvature_weight = {{{1, 0.1}, {32, 0.8}}};
constexpr Curve sample_coarseness = {{{128, 0}, {4096, 1}}};

/// Coarse levels have no mantle.
constexpr Curve mantle_weight = {{{16, 1}, {32, 0}}};

/// The degrees at which snow covers half of the ground. Round a user's snow line they fall faster with each
/// metre than the air's do, so that shade and noise move the line by only tens of metres.
constexpr float snow_line_temperature = -2.3F;
constexpr float snow_line_lapse_rate = 0.02F;
constexpr float full_snowfall = 150;  ///< In millimetres a year.

constexpr float bed_thickness = 14;  ///< In metres.
constexpr int bed_count = 256;

}  // namespace

Bedrock::Bedrock(const Seed& seed, double strata) {
    const Random random = Random(seed).fork("beds");
    for (int bed = 0; bed < bed_count; ++bed) {
        // Each bed's own noise, plus noise shared by each group of four.
        const double shade = random.uniform(bed) + random.uniform(bed / 4, 1) - 1;
        beds_.push_back(static_cast<float>(shade * math::mix(0.15, 1.3, strata) + 0.75 * strata));
    }
}

float Bedrock::shade(float altitude) const {
    const float position = std::abs(altitude) / bed_thickness;
    const auto bed = static_cast<unsigned>(position);
    return math::mix(beds_[bed % bed_count], beds_[(bed + 1) % bed_count],
                     position - static_cast<float>(bed));
}

float Bedrock::mean_shade() const {
    return std::accumulate(beds_.begin(), beds_.end(), 0.0F) / bed_count;
}

BiomeSampler::BiomeSampler(const Bedrock& bedrock, double spacing, double soil,
                           std::optional<double> snow_line)
    : bedrock_(bedrock),
      per_metre_(static_cast<float>(slope_correction(spacing) / (2 * spacing))),
      curvature_scale_(static_cast<float>(curvature_weight(spacing)) * per_metre_),
      coarseness_(static_cast<float>(sample_coarseness(spacing))),
      mantled_(static_cast<float>(std::min(soil, 1.0) * mantle_weight(spacing))),
      soilless_(soil == 0 ? 1 : 0),
      cell_(routing_cell(spacing)),
      snow_line_(snow_line) {}

BiomeSample BiomeSampler::sample(const Topography& topography, const WaterSample& water,
                                 const LocalClimate& climate) const {
    const float eastward = topography.eastward * per_metre_;
    const float southward = topography.southward * per_metre_;
    const float min_opacity = water.kind == dry ? 0 : min_river_opacity;
    // The strata are wobbled by up to 3 m of noise, and fade out where samples are too coarse to resolve
    // them.
    const float bedding =
        climate.airless ? 0 : (1 - coarseness_) * bedrock_.shade(topography.altitude + 3 * climate.patches);
    const float snow_temperature =
        snow_line_ ? snow_line_temperature + snow_line_lapse_rate * (*snow_line_ - topography.altitude)
                   : climate.temperature;
    return {.altitude = topography.altitude,
            .slope = std::sqrt(eastward * eastward + southward * southward),
            .shade = climate.hemisphere * std::clamp(southward, -0.7F, 0.7F),
            .convexity = topography.negative_laplacian * curvature_scale_,
            .temperature = climate.temperature,
            .rainfall = climate.rainfall * (1 - climate.bareness),
            .silt = math::smoothstep(0.2F, 0.03F, water.firmness),
            .mantled = mantled_,
            .bedrock = math::smoothstep(0.15F, -0.15F, water.soil + 0.06F * climate.speckle),
            .sediment = water.sediment,
            .patches = climate.patches,
            .speckle = climate.speckle,
            .bedding = bedding + climate.stain,
            .water = water.kind,
            .depth = topography.depth,
            // The opacity of a river that is narrower than the sample.
            .narrow_river = water.narrow_river_width > 0
                                ? std::min(std::sqrt(water.narrow_river_width) + min_opacity, 1.0F)
                                : 0,
            .ice = water.kind == sea    ? climate.sea_ice
                   : water.kind == lake ? climate.lake_ice
                                        : 0,
            .coarseness = coarseness_,
            .wildness = climate.wildness,
            .airless = climate.airless,
            .area = water.area,
            .cell = cell_,
            .snow_warming = snow_temperature - climate.temperature,
            .min_snowfall = snow_line_ ? full_snowfall * (1 - climate.bareness) : 0,
            .soilless = soilless_,
            .cleared = climate.bareness,
            .road = climate.road};
}

}  // namespace tafoni::relief
