#include "planet/climate/koppen.h"

namespace tafoni::planet {
namespace {

/// Millimetres a year below which land is steppe or desert. Summer rain counts for less, as more evaporates.
float aridity_threshold(const Weather& weather) {
    const bool july_is_summer = weather.temperature[1] > weather.temperature[0];
    const float summer = weather.rainfall[july_is_summer ? 1 : 0];
    const float winter = weather.rainfall[july_is_summer ? 0 : 1];
    const float for_even_rain = 20 * mean_temperature(weather) + 140;
    if (winter >= 2 * summer) return for_even_rain - 140;
    return summer >= 2 * winter ? for_even_rain + 140 : for_even_rain;
}

}  // namespace

Koppen koppen_of(const Weather& on_land) {
    const auto [coldest, warmest] = std::minmax(on_land.temperature[0], on_land.temperature[1]);
    if (warmest < 10) return Koppen::polar;
    if (yearly_rainfall(on_land) < aridity_threshold(on_land)) return Koppen::arid;
    if (coldest >= 18) return Koppen::tropical;
    return coldest > -3 ? Koppen::temperate : Koppen::continental;
}

std::vector<Category> koppen_legend() {
    return {{"sea", {226, 236, 244, 255}},          {"A tropical", {30, 96, 220, 255}},
            {"B arid", {240, 150, 60, 255}},        {"C temperate", {110, 200, 80, 255}},
            {"D continental", {130, 90, 180, 255}}, {"E polar", {150, 150, 150, 255}}};
}

}  // namespace tafoni::planet
