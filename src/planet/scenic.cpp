#include "core/float_mode.h"
#include "core/math.h"
#include "planet/samples.h"

namespace tafoni {
namespace {

constexpr int search_level = 6;
/// Degrees Celsius at which woods, meadows and snow are all within sight.
constexpr float alpine_temperature = 10;
constexpr float ample_rain = 900;

}  // namespace

LatLon Planet::scenic_place() const {
    const StandardFloatMode mode;
    const planet::Base& base = *world_->base;
    const planet::Globe heights = planet::whole_level(world_->ground.heights(), search_level);
    const planet::Globe vigour = thinned(*base.shape.vigour, search_level);
    static_assert(search_level == planet::ClimateGlobes::level);
    const planet::Globe appeal = planet::tabulate(search_level, [&](int index) {
        if (heights[index] <= base.scale.sea_level()) return heights[index] - 1;
        const planet::Weather weather = at_altitude(base.climate().at(index), heights[index]);
        const float harshness = (mean_temperature(weather) - alpine_temperature) / 7;
        return (0.05F + std::min(vigour[index], 0.85F)) *
               (0.2F + std::min(yearly_rainfall(weather) / ample_rain, 1.0F)) / (1 + harshness * harshness);
    });
    const auto best = std::ranges::max_element(appeal.values()) - appeal.values().begin();
    const LatLon place = lat_lon_of(planet::every_direction(search_level)[best]);
    // Short enough to type.
    const auto rounded = [](double degrees) { return std::floor(degrees * 100 + 0.5) / 100; };
    return {rounded(place.latitude), rounded(place.longitude)};
}

}  // namespace tafoni
