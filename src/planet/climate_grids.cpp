#include "planet/climate_grids.h"

#include <tafoni/planet/layers.h>

#include "planet/climate/model.h"
#include "planet/input_map.h"
#include "planet/interpolator.h"

namespace tafoni::planet {
namespace {

/// Each cell of the climate's grid is the mean of this many samples along each axis.
constexpr int climate_supersampling = 3;

/// Degrees Celsius at the poles and the equator of an airless world as far from its sun as Earth is.
constexpr Range airless_temperatures = {-150, -45};

/// Millimetres that run off from 1000 mm of rain at 10 degrees.
constexpr float mild_runoff = 480;
/// Even a desert has floods now and then.
constexpr float min_runoff = 0.004F;

/// The inputs of `simulate_climate`: each cell's mean height and land fraction.
struct TopographyMaps {
    Grid<float> heights = Grid<float>(2 * climate_rows, climate_rows, 0);
    Grid<float> land_fractions = heights;
};

TopographyMaps map_topography(const PlanetScale& scale, const SphereGrid& heights) {
    const Projection map = equirectangular(2 * climate_rows * climate_supersampling);
    Grid<glm::dvec3> locations(map.width, map.height);
    map.directions(0, 0, {0, 0}, locations.view());
    const std::vector<float> sampled_heights =
        SphereInterpolator(heights.level(), locate(heights.level(), {locations.data(), locations.size()}))
            .linear(std::bind_front(&SphereGrid::read, &heights));
    TopographyMaps topography;
    constexpr float weight = 1.0F / (climate_supersampling * climate_supersampling);
    for (int row = 0; row < map.height; ++row) {
        for (int column = 0; column < map.width; ++column) {
            const float height = sampled_heights[row * map.width + column];
            topography.heights(column / climate_supersampling, row / climate_supersampling) +=
                weight * std::max(height, 0.0F);
            topography.land_fractions(column / climate_supersampling, row / climate_supersampling) +=
                height > scale.sea_level() ? weight : 0;
        }
    }
    for (float& fraction : topography.land_fractions) fraction = std::min(fraction, 1.0F);
    return topography;
}

/// Resamples an equirectangular map. The blur hides the creases between the map's cells.
SphereGrid resample_to_sphere(const Grid<float>& map, const std::vector<LatLon>& locations) {
    return blurred(
        tabulate(ClimateGrids::level, [&](int index) { return sample_map(map, locations[index]); }), 1);
}

}  // namespace

ClimateGrids::ClimateGrids(const PlanetParams& params, const PlanetScale& scale, const SphereGrid& heights) {
    const std::vector<glm::dvec3> directions = all_directions(level);
    if (!params.air) {
        temperature.fill(tabulate(level, [&](int index) {
            // This is sqrt(cos(latitude)), since Y is the sine of the latitude.
            const double sunshine =
                std::sqrt(std::sqrt(std::max(1 - directions[index].y * directions[index].y, 0.0)));
            return static_cast<float>(params.warmth + airless_temperatures.low +
                                      (airless_temperatures.high - airless_temperatures.low) * sunshine);
        }));
        rainfall.fill(SphereGrid(level, 0));
        smoothed_heights = SphereGrid(level, 0);
        return;
    }

    std::vector<LatLon> locations(directions.size());
    std::ranges::transform(directions, locations.begin(), lat_lon_of);
    const TopographyMaps topography = map_topography(scale, heights);
    const Grid<Weather> weather = simulate_climate(topography.heights, topography.land_fractions,
                                                   {params.warmth, params.wetness, params.tilt});
    const auto resample_member = [&](std::array<float, 2> Weather::*member, int season) {
        Grid<float> map(weather.width(), weather.height());
        std::ranges::transform(weather, map.begin(),
                               [&](const Weather& cell) { return (cell.*member)[season]; });
        return resample_to_sphere(map, locations);
    };
    for (int season = 0; season < 2; ++season) {
        temperature[season] = resample_member(&Weather::temperature, season);
        rainfall[season] = resample_member(&Weather::rainfall, season);
    }
    smoothed_heights = resample_to_sphere(topography.heights, locations);
}

// Evaporation follows Turc's formula (1954).
SphereGrid relative_runoff(const ClimateGrids& climate) {
    return tabulate(ClimateGrids::level, [&](int index) {
        const Weather weather = at_altitude(climate.at(index), climate.smoothed_heights[index]);
        const float rain = yearly_rainfall(weather);
        const float warmth = std::max(mean_temperature(weather), 0.0F);
        const float potential_evaporation = 300 + 25 * warmth + 0.05F * warmth * warmth * warmth;
        const float evaporated =
            rain / std::sqrt(1 + rain * rain / (potential_evaporation * potential_evaporation));
        // Ice sheets have no rivers.
        const float thaw =
            std::clamp((std::max(weather.temperature[0], weather.temperature[1]) + 1) / 5, 0.0F, 1.0F);
        return std::max(thaw * (rain - evaporated) / mild_runoff, min_runoff);
    });
}

}  // namespace tafoni::planet
