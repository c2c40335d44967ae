#pragma once

#include "planet/climate/weather.h"
#include "planet/globe.h"
#include "planet/scale.h"

#include <memory>

namespace tafoni::planet {

/// A planet's weather at sea level, on the vertices of a coarse level.
struct ClimateGlobes {
    ClimateGlobes(const PlanetParams& params, const Scale& scale, const Globe& heights);

    static constexpr int level = 6;

    [[nodiscard]] Weather at(int index) const {
        return {{temperature[0][index], temperature[1][index]}, {rainfall[0][index], rainfall[1][index]}};
    }

    std::array<Globe, 2> temperature = {Globe(level), Globe(level)};
    std::array<Globe, 2> rainfall = {Globe(level), Globe(level)};
    /// The smoothed heights that the weather was worked out for.
    Globe ground = Globe(level);
};

/// The rain that runs off, over what does so from 1000 mm in a mild climate.
Globe river_yield(const ClimateGlobes& climate);

}  // namespace tafoni::planet
