// `Planet::scenic_place`: chooses a default place to land. It scores the vertices of a coarse subdivision of
// the icosphere by ruggedness and climate, and picks the best.
#include "core/math.h"
#include "core/vector_math.h"
#include "planet/samples.h"
#include "platform/float_mode.h"

namespace tafoni {
namespace {

constexpr int scenic_search_level = 6;
/// Degrees Celsius at which woods, meadows and snow are all within sight.
constexpr float alpine_temperature = 7;
constexpr float ample_rain = 1000;  ///< Millimetres a year.
/// How far the ideal climate may be from the land's mean: in degrees, and as a factor on the rain.
constexpr float max_temperature_offset = 14;
constexpr float max_rain_factor = 1.4F;
constexpr glm::vec2 desert_climate = {22, 70};
constexpr glm::vec2 shore_climate = {24, 1800};
constexpr float shore_height = 150;  ///< In metres.

/// The temperature and the rainfall to look for. An alpine climate is kept near the land's mean, so that the
/// site is typical of its planet.
glm::vec2 ideal_climate(SiteKind site_kind, const glm::vec2& land_mean) {
    if (site_kind != SiteKind::alpine) return site_kind == SiteKind::desert ? desert_climate : shore_climate;
    return {std::clamp(alpine_temperature, land_mean.x - max_temperature_offset,
                       land_mean.x + max_temperature_offset),
            std::min(ample_rain, max_rain_factor * land_mean.y) + 1};
}

}  // namespace

LatLon Planet::scenic_place(SiteKind site_kind) const {
    const StandardFloatMode mode;
    const planet::PlanetBase& base = *world_->base;
    const planet::SphereGrid heights =
        planet::read_whole_level(world_->natural->heights.reader(), scenic_search_level);
    const planet::SphereGrid ruggedness = decimated(*base.continents.ruggedness, scenic_search_level);
    static_assert(scenic_search_level == planet::ClimateGrids::level);
    const auto weather_at = [&](int index) { return at_altitude(base.climate().at(index), heights[index]); };
    const auto is_land = [&](int index) { return heights[index] > base.scale.sea_level(); };

    // `sums` holds (temperature, rainfall, vertex count). The count starts above 0 in case there is no land.
    glm::dvec3 sums = {0, 0, 1e-9};
    for (int i = 0; i < heights.size(); ++i) {
        if (is_land(i))
            sums += glm::dvec3(mean_temperature(weather_at(i)), yearly_rainfall(weather_at(i)), 1);
    }
    const glm::vec3 land_mean = sums / sums.z;
    const glm::vec2 ideal = ideal_climate(site_kind, land_mean);
    const planet::SphereGrid scores = planet::tabulate(scenic_search_level, [&](int index) {
        // Sea scores below all land, with the shallowest first.
        if (!is_land(index)) return heights[index] - 1;
        // Land scores its ruggedness, halved by a climate that is 7 degrees or 100% of the rainfall from the
        // ideal.
        const glm::vec2 climate_mismatch = {(mean_temperature(weather_at(index)) - ideal.x) / 7,
                                            (yearly_rainfall(weather_at(index)) + 1) / ideal.y - 1};
        // Only low land is sure to be near the sea.
        const float inland =
            site_kind == SiteKind::coast ? (heights[index] - base.scale.sea_level()) / shore_height : 0;
        return (0.05F + std::min(ruggedness[index], 0.85F)) / (1 + inland * inland) /
               (1 + math::dot(climate_mismatch, climate_mismatch));
    });
    const auto best = std::ranges::max_element(scores.values()) - scores.values().begin();
    const LatLon place = lat_lon_of(planet::all_directions(scenic_search_level)[best]);
    // Rounded to be short enough to type.
    const auto rounded = [](double degrees) { return std::floor(degrees * 100 + 0.5) / 100; };
    return {rounded(place.latitude), rounded(place.longitude)};
}

}  // namespace tafoni
