// One season's winds: trades and westerlies that follow the tropical rain belt, plus monsoons around heated
// land. Winds are (east, north) in m/s, and latitudes in degrees. `sun` is the season: 1 in Earth's July and
// -1 in its January. `gaussian(x, width)` is a bell curve that peaks at 1, and `soft_sign(x, width)` a smooth
// step from -1 to 1.
#include "planet/climate/constants.h"
#include "planet/climate/season.h"

#include <array>
#include <utility>

namespace tafoni::planet::climate {
namespace {

/// How strongly land, and plateaus above all, heat the air. Negative in the winter hemisphere.
ClimateField heating_of(const Geography& geography, float sun) {
    constexpr float monsoon_radius = 0.9F;  ///< Megametres.
    const auto heating_at = [&](int column, int row) {
        const float summer = sun * soft_sign(row_latitude(row).degrees, 20) * row_latitude(row).cosine;
        const float kilometres = geography.heights(column, row) / 1000;
        return summer * (geography.land(column, row) + plateau_heating * kilometres);
    };
    return blurred_field(tabulate_cells(heating_at), monsoon_radius);
}

/// Each cell's latitude relative to the rain belt. On each meridian, the belt shifts towards the hemisphere
/// whose tropics are heated more.
ClimateField belt_latitude_of(const ClimateField& heating, float sun) {
    constexpr float max_shift = 15;
    // For each meridian, the squared heating of the northern tropics minus that of the southern.
    std::array<float, columns> contrast{};
    float total_weight = 0;
    for (int row = 0; row < rows; ++row) {
        const float latitude = row_latitude(row).degrees;
        const float weight = latitude * gaussian(latitude, 30);
        for (int i = 0; i < columns; ++i) contrast[i] += weight * heating(i, row) * heating(i, row);
        total_weight += std::abs(weight);
    }
    return tabulate_cells([&](int column, int row) {
        const float latitude = row_latitude(row).degrees;
        const float pull = monsoon_shift * contrast[column] / total_weight;
        const float shift = max_shift * soft_sign(pull, max_shift) * gaussian(latitude, 35);
        return latitude - sun * belt_shift - shift;
    });
}

/// The winds of a planet without land, at `belt_latitude` degrees north of the rain belt.
glm::vec2 prevailing_wind(float belt_latitude) {
    const float distance = std::abs(belt_latitude);
    const float trades = gaussian(distance - 12, 15);
    const float westerlies = gaussian(distance - storm_latitude, storm_width);
    return {westerly_wind * westerlies - trade_wind * trades,
            -trade_inflow * trades * soft_sign(belt_latitude, 5)};
}

}  // namespace

Circulation circulation_of(const Geography& geography, float sun) {
    ClimateField heating = heating_of(geography, sun);
    // Winter's cooling affects only the lowest air: it turns the wind, but does not move the belts. So the
    // belts use only the positive heating.
    const ClimateField summer =
        tabulate_cells([&](int column, int row) { return std::max(heating(column, row), 0.0F); });
    ClimateField belt_latitude = belt_latitude_of(summer, sun);
    const VectorField towards_heat = gradient(heating);
    VectorField wind = tabulate_cells([&](int column, int row) {
        // Heated land is a thermal low, which air enters in a spiral because of the Coriolis force.
        const glm::vec2 inwards = towards_heat(column, row);
        const glm::vec2 around = glm::vec2(inwards.y, -inwards.x) * soft_sign(row_latitude(row).degrees, 12);
        return prevailing_wind(belt_latitude(column, row)) + monsoon_inflow * inwards +
               monsoon_swirl * around;
    });
    return {std::move(wind), std::move(heating), east_minus_west(summer, 2 * coast_influence_radius),
            std::move(belt_latitude)};
}

}  // namespace tafoni::planet::climate
