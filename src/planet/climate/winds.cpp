#include "planet/climate/constants.h"
#include "planet/climate/season.h"

#include <array>
#include <utility>

namespace tafoni::planet::climate {
namespace {

Field heating_of(const Geography& geography, float sun) {
    constexpr float monsoon_radius = 0.9F;
    const auto at = [&](int column, int row) {
        const float summer = sun * soft_sign(parallel(row).degrees, 20) * parallel(row).cosine;
        const float kilometres = geography.heights(column, row) / 1000;
        return summer * (geography.land(column, row) + plateau_heating * kilometres);
    };
    return blurred(tabulate(at), monsoon_radius);
}

/// The rain belt leans, on each meridian, towards the hemisphere whose tropics are heated more.
Field belt_latitude_of(const Field& heating, float sun) {
    constexpr float furthest_lean = 15;
    std::array<float, columns> contrast{};
    float total_weight = 0;
    for (int row = 0; row < rows; ++row) {
        const float latitude = parallel(row).degrees;
        const float weight = latitude * bell(latitude, 30);
        for (int i = 0; i < columns; ++i) contrast[i] += weight * heating(i, row) * heating(i, row);
        total_weight += std::abs(weight);
    }
    return tabulate([&](int column, int row) {
        const float latitude = parallel(row).degrees;
        const float pull = monsoon_shift * contrast[column] / total_weight;
        const float lean = furthest_lean * soft_sign(pull, furthest_lean) * bell(latitude, 35);
        return latitude - sun * belt_shift - lean;
    });
}

/// The winds of a planet without land.
glm::vec2 prevailing_wind(float belt_latitude) {
    const float distance = std::abs(belt_latitude);
    const float trades = bell(distance - 12, 15);
    const float westerlies = bell(distance - storm_latitude, storm_width);
    return {westerly_wind * westerlies - trade_wind * trades,
            -trade_inflow * trades * soft_sign(belt_latitude, 5)};
}

}  // namespace

Circulation circulation_of(const Geography& geography, float sun) {
    Field heating = heating_of(geography, sun);
    // Winter's cold is shallow: it turns the wind, but leaves the belts and the air aloft alone.
    const Field summer = tabulate([&](int column, int row) { return std::max(heating(column, row), 0.0F); });
    Field belt_latitude = belt_latitude_of(summer, sun);
    const Vectors towards_heat = gradient(heating);
    Vectors wind = tabulate([&](int column, int row) {
        // Heated land is a low, which air enters in a spiral that the planet's spin winds up.
        const glm::vec2 inwards = towards_heat(column, row);
        const glm::vec2 around = glm::vec2(inwards.y, -inwards.x) * soft_sign(parallel(row).degrees, 12);
        return prevailing_wind(belt_latitude(column, row)) + monsoon_inflow * inwards +
               monsoon_swirl * around;
    });
    return {std::move(wind), std::move(heating), east_less_west(summer, 2 * coast_reach),
            std::move(belt_latitude)};
}

}  // namespace tafoni::planet::climate
