#include "planet/climate/model.h"

#include "planet/climate/constants.h"
#include "planet/climate/season.h"

namespace tafoni::planet {
namespace climate {
namespace {

/// Megametres that rain drifts from where the air was lifted.
constexpr float drift = 0.1F;

Geography geography_of(const Field& heights, const Field& land) {
    // Currents answer to whole coasts. Without this, each cape would streak its own rows.
    constexpr float coast_radius = 0.45F;
    return {.heights = heights,
            .land = land,
            .slope = gradient(blurred(heights, drift)),
            .west_coast = east_less_west(blurred(land, coast_radius), coast_reach),
            .ocean = 1 - global_mean(land)};
}

}  // namespace
}  // namespace climate

Grid<Weather> simulate_climate(const Grid<float>& heights, const Grid<float>& land, const Forcing& forcing) {
    using namespace climate;
    const Geography geography = geography_of(heights, land);
    Grid<Weather> weather(columns, rows);
    for (int season = 0; season < 2; ++season) {
        const float sun = season == 0 ? -seasonality(forcing.tilt) : seasonality(forcing.tilt);
        const Circulation circulation = circulation_of(geography, sun);
        const Field temperature = temperature_of(geography, circulation.wind, sun, forcing);
        const Field rainfall = blurred(rainfall_of(geography, circulation, temperature), drift);
        for (std::size_t i = 0; i < weather.size(); ++i) {
            weather.data()[i].temperature[season] = temperature.data()[i];
            weather.data()[i].rainfall[season] = rainfall.data()[i] * static_cast<float>(forcing.wetness);
        }
    }
    return weather;
}

}  // namespace tafoni::planet
