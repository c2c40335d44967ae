#include "planet/climate/constants.h"
#include "planet/climate/season.h"
#include "planet/climate/transport.h"

#include <glm/geometric.hpp>

namespace tafoni::planet::climate {
namespace {

/// The air over one cell. Its rain, and the vapour that this costs, go with the humidity squared.
struct Air {
    /// The vapour that saturates it, where 1 is what does at 25 degrees.
    float capacity;
    /// Vapour from the surface, and lost to dry air from above.
    Exchange surface;
    /// The rate at which it loses water when saturated.
    float drain;
    /// Millimetres a year when saturated.
    float rain;
};

/// How much the dry belt and the monsoons hold the air down. Negative where they help it to rise.
float sinking_at(const Circulation& circulation, int column, int row) {
    const float belt = std::abs(circulation.belt_latitude(column, row));
    const float dry_belt = bell(belt - dry_latitude, dry_width);
    const float monsoon = circulation.monsoon_side(column, row) * bell(belt - 28, 14);
    return subsidence * dry_belt + monsoon_subsidence * monsoon;
}

Air air_at(const Geography& geography, const Circulation& circulation, float temperature, int column,
           int row) {
    constexpr float clausius_clapeyron = 0.065F;
    const float belt = circulation.belt_latitude(column, row);
    const float land = geography.land(column, row);
    const float warmth = temperature - lapse_rate * geography.heights(column, row) - 25;
    const float capacity = growth(clausius_clapeyron * warmth);

    const float sinking = sinking_at(circulation, column, row);
    const float dryness = (1 + soft_sign(sinking - 0.5F, 0.5F)) / 2;
    const float climb = glm::dot(circulation.wind(column, row), geography.slope(column, row)) / 1000;
    const float upslope = std::max(climb, 0.0F);
    const float lift = 1 + belt_lift * (1 + land_lift * land) * bell(belt, rain_belt_width) +
                       storm_lift * bell(std::abs(belt) - storm_latitude, storm_width) +
                       summer_lift * std::max(circulation.heating(column, row), 0.0F);
    // Lee slopes lose less than windward ones gain: their shadow comes from the vapour already spent.
    const float relief = 1 + 2 * (climb > 0 ? 1.0F : 0.3F) * soft_sign(slope_lift * climb, 2);

    // The land can only give back water that some sea has supplied.
    const float soil = (1 - dryness) * math::mix(0.05F, 1.0F, std::min(2 * geography.ocean, 1.0F));
    const float wetting = math::mix(evaporation, transpiration * soil, land);
    return {.capacity = capacity,
            .surface = {.gain = wetting * capacity, .loss = wetting + subsidence_drying * dryness},
            .drain = rainout + slope_rainout * upslope,
            .rain = base_rain * lift * relief * growth(rain_per_degree * warmth - std::max(sinking, 0.0F))};
}

/// Newton's method: the loss to rain is replaced by its tangent, and the linear problem relaxed.
Field vapour_of(const Grid<Air>& air, const Vectors& wind) {
    constexpr int steps = 4;
    constexpr int rounds = 6;
    Field vapour = tabulate([&](int column, int row) {
        const Air& here = air(column, row);
        return here.surface.gain / (here.surface.loss + here.drain);
    });
    for (int step = 0; step < steps; ++step) {
        const auto exchange = [&](int column, int row) {
            const Air& here = air(column, row);
            const float rate = here.drain * vapour(column, row) / here.capacity;
            return Exchange{.gain = here.surface.gain + rate * vapour(column, row),
                            .loss = here.surface.loss + 2 * rate};
        };
        transport(vapour, wind, vapour_mixing, tabulate(exchange), rounds);
    }
    return vapour;
}

}  // namespace

Field rainfall_of(const Geography& geography, const Circulation& circulation, const Field& temperature) {
    const Grid<Air> air = tabulate([&](int column, int row) {
        return air_at(geography, circulation, temperature(column, row), column, row);
    });
    const Field vapour = vapour_of(air, circulation.wind);
    return tabulate([&](int column, int row) {
        const float humidity = std::min(vapour(column, row) / air(column, row).capacity, 1.2F);
        return air(column, row).rain * humidity * humidity;
    });
}

}  // namespace tafoni::planet::climate
