// Turns a planet's climate into the inputs that biomes and surface colours are chosen from.
#pragma once

#include "planet/climate/weather.h"
#include "planet/continents.h"
#include "planet/craters.h"
#include "planet/interpolator.h"
#include "relief/biome_sampler.h"

namespace tafoni::planet {

/// The modelled climate at a point, before noise is added.
struct ClimateSample {
    /// At the height of the ground.
    Weather weather;
    /// Metres above the surrounding land.
    float prominence;
    /// The sine of the latitude.
    float sine_latitude;
};

/// Perturbs the climate with noise, which keeps biomes from lying in bands.
class AppearanceModel {
public:
    /// `craters` must outlive this object.
    AppearanceModel(const PlanetParams& params, const PlanetScale& scale, const Continents& continents,
                    const Craters& craters);

    /// The inputs of biome choice at each of the interpolator's points. `climates` has one entry for each
    /// point.
    [[nodiscard]] std::vector<relief::LocalClimate> biome_climates(
        const SphereInterpolator& interpolator, std::span<const ClimateSample> climates) const;
    [[nodiscard]] const relief::Bedrock& bedrock() const { return bedrock_; }

private:
    bool airless_;
    float rust_;               ///< Added to the soil's stain, to redden it.
    SphereFractal warmth_;     ///< Noise in the temperature, in degrees.
    SphereFractal wetness_;    ///< Noise in the rainfall, as a fraction of it.
    SphereFractal patches_;    ///< Broad noise that breaks up the borders of biomes.
    SphereFractal speckle_;    ///< Fine noise, for the same purpose.
    SphereFractal stain_;      ///< The darkness of the soil.
    relief::Bedrock bedrock_;  ///< The tints of rock strata.
};

}  // namespace tafoni::planet
