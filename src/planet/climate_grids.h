// Runs the climate model, which works on a latitude-longitude grid, on a planet's continents, and resamples
// the result onto the vertices of the icosphere.
#pragma once

#include "planet/climate/weather.h"
#include "planet/scale.h"
#include "planet/sphere_grid.h"

#include <memory>

namespace tafoni::planet {

/// A planet's climate at sea level, on the vertices of a coarse subdivision level.
struct ClimateGrids {
    ClimateGrids(const PlanetParams& params, const PlanetScale& scale, const SphereGrid& heights);

    static constexpr int level = 6;

    /// The climate at the vertex with this index.
    [[nodiscard]] Weather at(int index) const {
        return {{temperature[0][index], temperature[1][index]}, {rainfall[0][index], rainfall[1][index]}};
    }

    /// Degrees Celsius, and millimetres a year. Index 0 is January, and index 1 July.
    std::array<SphereGrid, 2> temperature = {SphereGrid(level), SphereGrid(level)};
    std::array<SphereGrid, 2> rainfall = {SphereGrid(level), SphereGrid(level)};
    /// The smoothed heights that the climate was computed for.
    SphereGrid smoothed_heights = SphereGrid(level);
};

/// Runoff (rain minus evaporation), relative to the runoff from 1000 mm of rain in a mild climate.
SphereGrid relative_runoff(const ClimateGrids& climate);

}  // namespace tafoni::planet
