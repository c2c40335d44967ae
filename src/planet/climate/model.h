// A steady-state climate model: temperature and rainfall in January and July, from the topography alone.
#pragma once

#include <tafoni/asset/grid.h>

#include "planet/climate/weather.h"

namespace tafoni::planet {

/// How a planet differs from Earth, apart from its land.
struct ClimateForcing {
    /// Degrees added to the global mean, -60 to 30. The poles respond more than the tropics.
    double warmth = 0;
    /// Scales the rain, 0 to 4.
    double wetness = 1;
    /// Axial tilt in degrees, 0 to 45.
    double tilt = 23.44;
};

inline constexpr int climate_rows = 120;  ///< The rows of the model's latitude-longitude grid.

/// All three grids are equirectangular, 2 * climate_rows by climate_rows, north up from longitude -180, with
/// samples at the centres of cells. `heights` is each cell's mean of max(height, 0) in metres, and `land` its
/// land fraction, 0 to 1. The result covers the sea too, and its temperatures are reduced to sea level.
Grid<Weather> simulate_climate(const Grid<float>& heights, const Grid<float>& land,
                               const ClimateForcing& forcing);

}  // namespace tafoni::planet
