// One season's rainfall: water vapour evaporates, is carried by the wind, and rains out where the air is
// lifted. `Circulation` gives each cell's wind, its heating by the land, and its *belt latitude*: degrees
// north of the tropical rain belt. The tuned constants are in `constants.h`.
#include "core/vector_math.h"
#include "planet/climate/constants.h"
#include "planet/climate/season.h"
#include "planet/climate/transport.h"

namespace tafoni::planet::climate {
namespace {

/// The air over one cell. Rainfall, and the vapour that it removes, are proportional to the humidity squared.
struct AirColumn {
    /// The vapour at saturation, relative to that at 25 degrees.
    float capacity;
    /// Vapour gained from the surface, and lost to dry air from above.
    SourceTerm surface;
    /// The rate at which the air loses water when saturated.
    float rainout_rate;
    /// Rainfall in millimetres a year when saturated.
    float saturated_rainfall;
};

/// Subsidence: how much the dry belt and the monsoons hold the air down. Negative where they help it to rise.
float subsidence_at(const Circulation& circulation, int column, int row) {
    const float belt_latitude = std::abs(circulation.belt_latitude(column, row));
    const float dry_belt = gaussian(belt_latitude - dry_latitude, dry_width);
    // Monsoons affect a band about 28 degrees from the rain belt.
    const float monsoon = circulation.heating_to_east(column, row) * gaussian(belt_latitude - 28, 14);
    return subsidence * dry_belt + monsoon_subsidence * monsoon;
}

AirColumn air_column_at(const Geography& geography, const Circulation& circulation, float temperature,
                        int column, int row) {
    constexpr float clausius_clapeyron = 0.065F;  ///< Growth in capacity per degree.
    const float belt_latitude = circulation.belt_latitude(column, row);
    const float land = geography.land(column, row);
    // The temperature is taken at the height of the ground.
    const float degrees_above_25 = temperature - lapse_rate * geography.heights(column, row) - 25;
    const float capacity = approx_exp(clausius_clapeyron * degrees_above_25);

    const float sinking = subsidence_at(circulation, column, row);
    const float dryness = (1 + soft_sign(sinking - 0.5F, 0.5F)) / 2;
    // The air's vertical speed over the slope, in millimetres a second.
    const float vertical_speed =
        math::dot(circulation.wind(column, row), geography.slope(column, row)) / 1000;
    const float upslope = std::max(vertical_speed, 0.0F);
    // Rising air adds rain in the tropical rain belt, in the storm track, and over heated land.
    const float lift = 1 + belt_lift * (1 + land_lift * land) * gaussian(belt_latitude, rain_belt_width) +
                       storm_lift * gaussian(std::abs(belt_latitude) - storm_latitude, storm_width) +
                       summer_lift * std::max(circulation.heating(column, row), 0.0F);
    // Orographic rain. Lee slopes lose less than windward ones gain, since a rain shadow comes from the
    // vapour already spent.
    const float orographic =
        1 + 2 * (vertical_speed > 0 ? 1.0F : 0.3F) * soft_sign(slope_lift * vertical_speed, 2);

    // Land gives off little vapour in the dry belt, or on a planet with little sea.
    const float soil_moisture = (1 - dryness) * math::mix(0.05F, 1.0F, std::min(2 * geography.ocean, 1.0F));
    const float moistening = math::mix(evaporation, transpiration * soil_moisture, land);
    return {.capacity = capacity,
            .surface = {.gain = moistening * capacity, .loss = moistening + subsidence_drying * dryness},
            .rainout_rate = rainout + slope_rainout * upslope,
            .saturated_rainfall = base_rain * lift * orographic *
                                  approx_exp(rain_per_degree * degrees_above_25 - std::max(sinking, 0.0F))};
}

/// Solves for the steady vapour field by Newton's method: each step linearises the loss to rain, and relaxes
/// the linear problem.
ClimateField solve_vapour(const Grid<AirColumn>& air, const VectorField& wind) {
    constexpr int newton_steps = 4;
    constexpr int sweeps = 6;
    ClimateField vapour = tabulate_cells([&](int column, int row) {
        const AirColumn& here = air(column, row);
        return here.surface.gain / (here.surface.loss + here.rainout_rate);
    });
    for (int step = 0; step < newton_steps; ++step) {
        // The loss to rain is rainout_rate * vapour^2 / capacity. This is its tangent at the current vapour.
        const auto source = [&](int column, int row) {
            const AirColumn& here = air(column, row);
            const float rate = here.rainout_rate * vapour(column, row) / here.capacity;
            return SourceTerm{.gain = here.surface.gain + rate * vapour(column, row),
                              .loss = here.surface.loss + 2 * rate};
        };
        transport(vapour, wind, vapour_diffusivity, tabulate_cells(source), sweeps);
    }
    return vapour;
}

}  // namespace

ClimateField rainfall_of(const Geography& geography, const Circulation& circulation,
                         const ClimateField& temperature) {
    const Grid<AirColumn> air = tabulate_cells([&](int column, int row) {
        return air_column_at(geography, circulation, temperature(column, row), column, row);
    });
    const ClimateField vapour = solve_vapour(air, circulation.wind);
    return tabulate_cells([&](int column, int row) {
        const float humidity = std::min(vapour(column, row) / air(column, row).capacity, 1.2F);
        return air(column, row).saturated_rainfall * humidity * humidity;
    });
}

}  // namespace tafoni::planet::climate
