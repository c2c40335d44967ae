// Combines the topography, water and climate at one point of a map (a *sample*) into the `BiomeSample` that
// biomes and colours are chosen from.
#pragma once

#include <tafoni/core/random.h>

#include "relief/biomes.h"

#include <optional>
#include <vector>

namespace tafoni::relief {

/// However narrow a river is, a map shows it with at least this opacity.
inline constexpr float min_river_opacity = 0.45F;

/// Water is routed on cells no finer than this, in metres.
inline float routing_cell(double spacing) {
    return static_cast<float>(std::max(spacing, 1.0));
}

/// The height of the ground at a sample and its finite differences, in metres.
struct Topography {
    /// The height above the sea.
    float altitude = 0;
    /// Central differences: the rise from the sample before to the sample after.
    float eastward = 0;
    float southward = 0;
    /// Four times the sample's height, minus the heights of its four neighbours.
    float negative_laplacian = 0;
    /// The depth of the water over the sample.
    float depth = 0;
};

/// The water at a sample.
struct WaterSample {
    Water kind = dry;
    /// The water level. NaN where the sample is dry.
    float surface = 0;
    /// The drainage area in square metres.
    float area = 0;
    /// 1 on bedrock, and 0 on valley floors.
    float firmness = 1;
    /// The width, in samples, of a river too narrow to have a shore at this spacing. Elsewhere 0.
    float narrow_river_width = 0;
    /// The depth of loose ground in metres, which is negative on bare rock.
    float soil = 0;
    /// From 0 to 1: how far the ground is bare scree, gravel or sand.
    float sediment = 0;
};

/// The height that is seen from above: the water's, or the ground's where it is dry.
inline float visible_height(float ground, const WaterSample& water) {
    return water.kind == dry ? ground : water.surface;
}

/// The climate at a sample, and the noise that roughens the borders of its biomes.
struct LocalClimate {
    float temperature = 0;  ///< The annual mean, in degrees Celsius.
    float rainfall = 0;     ///< In millimetres a year.
    float patches = 0;      ///< Broad noise, from about -1 to 1.
    float speckle = 0;      ///< Noise as fine as the samples, from about -1 to 1.
    /// Added to the tint of the rock strata: negative is paler, and positive is darker and redder.
    float stain = 0;
    /// The frozen fraction of lakes and of the sea.
    float lake_ice = 0;
    float sea_ice = 0;
    /// 1 where the sun stands in the south, and -1 where it stands in the north.
    float hemisphere = 1;
    float wildness = 0;    ///< From 0 (pasture and sand) to 1 (forest and dark stony desert).
    bool airless = false;  ///< Whether the ground is regolith, as on the Moon.
    float bareness = 0;    ///< From 0 to 1: how far the user has cleared the ground of plants and snow.
    float road = 0;        ///< The share of the sample under a road.
};

/// The tints of horizontal rock strata, by altitude.
class Bedrock {
public:
    /// `strata`, from 0 to 1, makes the layers redder and more distinct.
    Bedrock(const Seed& seed, double strata);

    /// The tint at an altitude in metres: negative for pale rock, and positive for dark red.
    [[nodiscard]] float shade(float altitude) const;
    [[nodiscard]] float mean_shade() const;

private:
    /// The tint of each bed (stratum). The sequence repeats upwards.
    std::vector<float> beds_;
};

/// Makes `BiomeSample`s for one sample spacing.
class BiomeSampler {
public:
    /// `spacing` is the metres between samples. `soil` is the user's control, or 0 if the ground has no
    /// mantle. `snow_line` is in metres above the sea.
    BiomeSampler(const Bedrock& bedrock, double spacing, double soil, std::optional<double> snow_line = {});

    [[nodiscard]] BiomeSample sample(const Topography& topography, const WaterSample& water,
                                     const LocalClimate& climate) const;

private:
    const Bedrock& bedrock_;
    float per_metre_;        ///< Converts a central difference to a slope.
    float curvature_scale_;  ///< Converts the negative Laplacian to `BiomeSample::convexity`.
    float coarseness_;       ///< From 0 for fine samples to 1 for those kilometres apart.
    float mantled_;          ///< See `BiomeSample::mantled`.
    float soilless_;         ///< See `BiomeSample::soilless`.
    float cell_;             ///< See `BiomeSample::cell`.
    std::optional<float> snow_line_;
};

}  // namespace tafoni::relief
