#include "planet/climate/model.h"

#include "planet/climate/constants.h"
#include "planet/climate/season.h"

#include <cassert>

namespace tafoni::planet {
namespace climate {
namespace {

/// Megametres that rain drifts from where the air was lifted.
constexpr float rain_drift = 0.1F;

/// Derives the fields that both seasons share.
Geography geography_of(const ClimateField& heights, const ClimateField& land) {
    // Ocean currents follow whole coasts. Without this blur, each cape would streak its own rows.
    constexpr float coast_radius = 0.45F;
    return {.heights = heights,
            .land = land,
            .slope = gradient(blurred_field(heights, rain_drift)),
            .west_coast = east_minus_west(blurred_field(land, coast_radius), coast_influence_radius),
            .ocean = 1 - global_mean(land)};
}

}  // namespace
}  // namespace climate

Grid<Weather> simulate_climate(const Grid<float>& heights, const Grid<float>& land,
                               const ClimateForcing& forcing) {
    using namespace climate;
    assert(heights.width() == columns && heights.height() == rows);
    assert(land.width() == columns && land.height() == rows);
    const Geography geography = geography_of(heights, land);
    Grid<Weather> weather(columns, rows);
    for (int season = 0; season < 2; ++season) {
        // Season 0 is January and season 1 July. `sun` is positive in the northern summer, and 1 at Earth's
        // tilt.
        const float sun = season == 0 ? -seasonality(forcing.tilt) : seasonality(forcing.tilt);
        const Circulation circulation = circulation_of(geography, sun);
        const ClimateField temperature = temperature_of(geography, circulation.wind, sun, forcing);
        const ClimateField rainfall =
            blurred_field(rainfall_of(geography, circulation, temperature), rain_drift);
        for (std::size_t i = 0; i < weather.size(); ++i) {
            weather.data()[i].temperature[season] = temperature.data()[i];
            weather.data()[i].rainfall[season] = rainfall.data()[i] * static_cast<float>(forcing.wetness);
        }
    }
    return weather;
}

}  // namespace tafoni::planet
