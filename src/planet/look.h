#pragma once

#include "planet/climate/weather.h"
#include "planet/craters.h"
#include "planet/probe.h"
#include "planet/shape.h"
#include "relief/sites.h"

namespace tafoni::planet {

/// A place's weather, and what else decides how it looks.
struct Exposure {
    /// On the ground.
    Weather weather;
    /// Metres above the land around.
    float prominence;
    /// The sine of its latitude.
    float northing;
};

/// Turns weather into the settings of biomes, with the noise that keeps those from lying in bands.
class Look {
public:
    /// `craters` must outlive it.
    Look(const PlanetParams& params, const Scale& scale, const Shape& shape, const Craters& craters);

    /// `exposures` has one for each of the probe's places.
    [[nodiscard]] std::vector<relief::Setting> settings(const Probe& probe,
                                                        std::span<const Exposure> exposures) const;
    [[nodiscard]] const relief::Bedrock& bedrock() const { return bedrock_; }

private:
    bool airless_;
    float rust_;
    Fractal warmth_;
    Fractal wetness_;
    Fractal patches_;
    Fractal speckle_;
    Fractal stain_;
    relief::Bedrock bedrock_;
};

}  // namespace tafoni::planet
