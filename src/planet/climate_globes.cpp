#include "planet/climate_globes.h"

#include <tafoni/planet/layers.h>

#include "planet/climate/model.h"
#include "planet/given_world.h"
#include "planet/probe.h"

namespace tafoni::planet {
namespace {

/// Each cell of the climate's grid is the mean of so many samples each way.
constexpr int samples_a_side = 3;

/// Degrees Celsius at the equator and the poles of an airless world as far from its sun as Earth is.
constexpr Range airless_temperatures = {-150, -45};

/// Millimetres that run off from 1000 mm of rain at 10 degrees.
constexpr float mild_runoff = 480;
/// Even a desert has floods now and then.
constexpr float least_yield = 0.004F;

struct Lands {
    Grid<float> heights = Grid<float>(2 * climate_rows, climate_rows, 0);
    Grid<float> shares = heights;
};

Lands map_lands(const Scale& scale, const Globe& heights) {
    const Projection map = equirectangular(2 * climate_rows * samples_a_side);
    Grid<glm::dvec3> places(map.width, map.height);
    map.directions(0, 0, {0, 0}, places.view());
    const std::vector<float> found =
        Probe(heights.level(), locate(heights.level(), {places.data(), places.size()}))
            .linear(std::bind_front(&Globe::read, &heights));
    Lands lands;
    constexpr float share = 1.0F / (samples_a_side * samples_a_side);
    for (int row = 0; row < map.height; ++row) {
        for (int column = 0; column < map.width; ++column) {
            const float height = found[row * map.width + column];
            lands.heights(column / samples_a_side, row / samples_a_side) += share * std::max(height, 0.0F);
            lands.shares(column / samples_a_side, row / samples_a_side) +=
                height > scale.sea_level() ? share : 0;
        }
    }
    for (float& dry : lands.shares) dry = std::min(dry, 1.0F);
    return lands;
}

/// Smoothing hides the creases between the map's cells.
Globe onto_globe(const Grid<float>& map, const std::vector<LatLon>& places) {
    return blurred(tabulate(ClimateGlobes::level, [&](int index) { return sample_map(map, places[index]); }),
                   1);
}

}  // namespace

ClimateGlobes::ClimateGlobes(const PlanetParams& params, const Scale& scale, const Globe& heights) {
    const std::vector<glm::dvec3> directions = every_direction(level);
    if (!params.air) {
        temperature.fill(tabulate(level, [&](int index) {
            const double sunshine =
                std::sqrt(std::sqrt(std::max(1 - directions[index].y * directions[index].y, 0.0)));
            return static_cast<float>(params.warmth + airless_temperatures.low +
                                      (airless_temperatures.high - airless_temperatures.low) * sunshine);
        }));
        rainfall.fill(Globe(level, 0));
        ground = Globe(level, 0);
        return;
    }

    std::vector<LatLon> places(directions.size());
    std::ranges::transform(directions, places.begin(), lat_lon_of);
    const Lands lands = map_lands(scale, heights);
    const Grid<Weather> weather =
        simulate_climate(lands.heights, lands.shares, {params.warmth, params.wetness, params.tilt});
    const auto globe_of = [&](std::array<float, 2> Weather::*member, int season) {
        Grid<float> map(weather.width(), weather.height());
        std::ranges::transform(weather, map.begin(),
                               [&](const Weather& cell) { return (cell.*member)[season]; });
        return onto_globe(map, places);
    };
    for (int season = 0; season < 2; ++season) {
        temperature[season] = globe_of(&Weather::temperature, season);
        rainfall[season] = globe_of(&Weather::rainfall, season);
    }
    ground = onto_globe(lands.heights, places);
}

// Evaporation follows Turc's formula (1954).
Globe river_yield(const ClimateGlobes& climate) {
    return tabulate(ClimateGlobes::level, [&](int index) {
        const Weather weather = at_altitude(climate.at(index), climate.ground[index]);
        const float rain = yearly_rainfall(weather);
        const float warmth = std::max(mean_temperature(weather), 0.0F);
        const float thirst = 300 + 25 * warmth + 0.05F * warmth * warmth * warmth;
        const float evaporated = rain / std::sqrt(1 + rain * rain / (thirst * thirst));
        // Ice sheets have no rivers.
        const float thaw =
            std::clamp((std::max(weather.temperature[0], weather.temperature[1]) + 1) / 5, 0.0F, 1.0F);
        return std::max(thaw * (rain - evaporated) / mild_runoff, least_yield);
    });
}

}  // namespace tafoni::planet
