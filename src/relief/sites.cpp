#include "relief/sites.h"

#include "core/curve.h"

#include <cmath>

namespace tafoni::relief {
namespace {

/// Slopes measured over long distances are gentler than the ground is. They are multiplied by this.
constexpr Curve hidden_steepness = {{{1, 0.9}, {32, 1}, {512, 1.7}, {8192, 5}}};
/// Fine bumps gather no water and shed no soil, so their curvature counts for less.
constexpr Curve felt_curvature = {{{1, 0.1}, {32, 0.8}}};
constexpr Curve site_breadth = {{{128, 0}, {4096, 1}}};

constexpr float bed_thickness = 14;
constexpr int bed_count = 256;

}  // namespace

Bedrock::Bedrock(const Seed& seed, double strata) {
    const Random random = Random(seed).fork("beds");
    for (int bed = 0; bed < bed_count; ++bed) {
        const double shade = random.uniform(bed) + random.uniform(bed / 4, 1) - 1;
        beds_.push_back(static_cast<float>(shade * math::mix(0.15, 1.3, strata) + 0.75 * strata));
    }
}

float Bedrock::shade(float altitude) const {
    const float place = std::abs(altitude) / bed_thickness;
    const auto bed = static_cast<unsigned>(place);
    return math::mix(beds_[bed % bed_count], beds_[(bed + 1) % bed_count], place - static_cast<float>(bed));
}

Surveyor::Surveyor(const Bedrock& bedrock, double spacing)
    : bedrock_(bedrock),
      per_metre_(static_cast<float>(hidden_steepness(spacing) / (2 * spacing))),
      per_bend_(static_cast<float>(felt_curvature(spacing)) * per_metre_),
      breadth_(static_cast<float>(site_breadth(spacing))) {}

Site Surveyor::site(const Lie& lie, const Wetness& water, const Setting& setting) const {
    const float eastward = lie.eastward * per_metre_;
    const float southward = lie.southward * per_metre_;
    const float least_stream = water.kind == dry ? 0 : faintest_stream;
    const float bedding =
        setting.airless ? 0 : (1 - breadth_) * bedrock_.shade(lie.altitude + 3 * setting.patches);
    return {.altitude = lie.altitude,
            .slope = std::sqrt(eastward * eastward + southward * southward),
            .shade = setting.hemisphere * std::clamp(southward, -0.7F, 0.7F),
            .convexity = lie.bend * per_bend_,
            .temperature = setting.temperature,
            .rainfall = setting.rainfall,
            .silt = math::smoothstep(0.2F, 0.03F, water.firmness),
            .patches = setting.patches,
            .speckle = setting.speckle,
            .bedding = bedding + setting.stain,
            .water = water.kind,
            .depth = lie.depth,
            .stream = water.thread > 0 ? std::min(std::sqrt(water.thread) + least_stream, 1.0F) : 0,
            .ice = water.kind == sea    ? setting.sea_ice
                   : water.kind == lake ? setting.lake_ice
                                        : 0,
            .breadth = breadth_,
            .wildness = setting.wildness,
            .airless = setting.airless};
}

}  // namespace tafoni::relief
