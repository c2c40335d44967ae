#include "planet/climate/constants.h"
#include "planet/climate/season.h"
#include "planet/climate/transport.h"

#include <array>

namespace tafoni::planet::climate {
namespace {

constexpr double earth_tilt = Forcing{}.tilt;

/// How much more sun the equator gets in a year than the poles, up to a factor.
double sunshine_contrast(double tilt) {
    const double cosine = math::cos(math::radians(tilt));
    return 3 * cosine * cosine - 1;
}

/// The yearly mean over the sea, for each row.
std::array<float, rows> zonal_means(const Forcing& forcing) {
    constexpr float polar_amplification = 0.6F;
    const auto contrast = static_cast<float>(sunshine_contrast(forcing.tilt) / sunshine_contrast(earth_tilt));
    const auto warmth = static_cast<float>(forcing.warmth);
    std::array<float, rows> means{};
    for (int row = 0; row < rows; ++row) {
        // The sine of latitude squared averages a third, so tilt leaves the global mean alone.
        const float poleward = parallel(row).sine * parallel(row).sine - 1.0F / 3;
        means[row] = equator_warmth - polar_cooling * (1.0F / 3 + contrast * poleward) +
                     warmth * (1 + polar_amplification * poleward);
    }
    return means;
}

/// What the ocean's gyres add to the sea's temperature.
float current_at(float latitude, float west_coast) {
    const float distance = std::abs(latitude);
    return west_coast * (warm_current * bell(distance - 60, 18) - cold_current * bell(distance - 22, 15));
}

/// The depth of winter: 1 in Earth's polar night, and 0 all through the summer hemisphere.
float winter_at(const Parallel& at, float sun) {
    return std::max(-sun * at.sine, 0.0F) * std::abs(at.sine);
}

/// What land would add to the zonal mean if the air stood still.
float land_anomaly(const Parallel& at, float sun, float yearly_mean) {
    const float ice = math::smoothstep(ice_line + 3, ice_line - 3, yearly_mean) * at.sine * at.sine;
    return desert_warmth * bell(std::abs(at.degrees) - 22, 16) +
           (land_summer - ice_chill * ice) * std::max(sun * at.sine, 0.0F) - land_winter * winter_at(at, sun);
}

/// The pull of a cell's sea and land on the air's departure from the zonal mean.
Exchange heat_exchange(const Geography& geography, int column, int row, float sun, float zonal_mean) {
    const Parallel& at = parallel(row);
    const float current = current_at(at.degrees, geography.west_coast(column, row));
    const float water = current + sea_swing * sun * 2 * at.sine * at.cosine;
    // Pack ice cuts the air off from the water, and gives it the winters of land.
    const float frozen = math::smoothstep(3.0F, -7.0F, zonal_mean + water);
    const float sea = water - frozen * pack_winter * winter_at(at, sun);
    const float ground = land_anomaly(at, sun, zonal_mean - lapse_rate * geography.heights(column, row));

    const float land = geography.land(column, row);
    const float sea_rate = (1 - land) * math::mix(sea_coupling, land_coupling, frozen);
    const float land_rate = land * land_coupling;
    return {.gain = sea_rate * sea + land_rate * ground, .loss = sea_rate + land_rate};
}

}  // namespace

float seasonality(double tilt) {
    return static_cast<float>(math::sin(math::radians(tilt)) / math::sin(math::radians(earth_tilt)));
}

Field temperature_of(const Geography& geography, const Vectors& wind, float sun, const Forcing& forcing) {
    constexpr int rounds = 12;
    const auto means = zonal_means(forcing);
    const Grid<Exchange> exchange =
        tabulate([&](int column, int row) { return heat_exchange(geography, column, row, sun, means[row]); });
    // The zonal means already hold the heat that moves polewards, so only departures from them travel.
    Field anomaly = tabulate(
        [&](int column, int row) { return exchange(column, row).gain / exchange(column, row).loss; });
    transport(anomaly, wind, heat_mixing, exchange, rounds);
    return tabulate([&](int column, int row) { return means[row] + anomaly(column, row); });
}

}  // namespace tafoni::planet::climate
