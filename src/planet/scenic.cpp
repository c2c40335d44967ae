#include "core/float_mode.h"
#include "core/math.h"
#include "planet/samples.h"

#include <glm/geometric.hpp>

namespace tafoni {
namespace {

constexpr int search_level = 6;
/// Degrees Celsius at which woods, meadows and snow are all within sight.
constexpr float alpine_temperature = 7;
constexpr float ample_rain = 1000;
/// How far it may be from the mean of the land: in degrees, and as a factor on the rain.
constexpr float unusual_warmth = 14;
constexpr float unusual_rain = 1.4F;

}  // namespace

LatLon Planet::scenic_place() const {
    const StandardFloatMode mode;
    const planet::Base& base = *world_->base;
    const planet::Globe heights = planet::whole_level(world_->ground.heights(), search_level);
    const planet::Globe vigour = thinned(*base.shape.vigour, search_level);
    static_assert(search_level == planet::ClimateGlobes::level);
    const auto weather_at = [&](int index) { return at_altitude(base.climate().at(index), heights[index]); };
    const auto is_land = [&](int index) { return heights[index] > base.scale.sea_level(); };

    // The place should be like the rest of its planet.
    glm::dvec3 sums = {0, 0, 1e-9};
    for (int i = 0; i < heights.size(); ++i) {
        if (is_land(i))
            sums += glm::dvec3(mean_temperature(weather_at(i)), yearly_rainfall(weather_at(i)), 1);
    }
    const glm::vec3 usual = sums / sums.z;
    const float best_temperature =
        std::clamp(alpine_temperature, usual.x - unusual_warmth, usual.x + unusual_warmth);
    const float best_rain = std::min(ample_rain, unusual_rain * usual.y) + 1;
    const planet::Globe appeal = planet::tabulate(search_level, [&](int index) {
        if (!is_land(index)) return heights[index] - 1;
        const glm::vec2 off = {(mean_temperature(weather_at(index)) - best_temperature) / 7,
                               (yearly_rainfall(weather_at(index)) + 1) / best_rain - 1};
        return (0.05F + std::min(vigour[index], 0.85F)) / (1 + glm::dot(off, off));
    });
    const auto best = std::ranges::max_element(appeal.values()) - appeal.values().begin();
    const LatLon place = lat_lon_of(planet::every_direction(search_level)[best]);
    // Short enough to type.
    const auto rounded = [](double degrees) { return std::floor(degrees * 100 + 0.5) / 100; };
    return {rounded(place.latitude), rounded(place.longitude)};
}

}  // namespace tafoni
