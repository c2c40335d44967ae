// One season's temperature, in degrees Celsius: a zonal mean (the yearly mean at a latitude), plus anomalies
// from land, ice and ocean currents that the wind carries. `sun` is the season: 1 in Earth's July and -1 in
// its January. The tuned constants are in `constants.h`.
#include "planet/climate/constants.h"
#include "planet/climate/season.h"
#include "planet/climate/transport.h"

#include <array>

namespace tafoni::planet::climate {
namespace {

constexpr double earth_tilt = ClimateForcing{}.tilt;

/// The difference in yearly insolation between the equator and the poles, up to a constant factor.
double insolation_contrast(double tilt) {
    const double cosine = math::cos(math::radians(tilt));
    return 3 * cosine * cosine - 1;
}

/// The yearly mean temperature over the sea, for each row.
std::array<float, rows> zonal_means(const ClimateForcing& forcing) {
    constexpr float polar_amplification = 0.6F;
    const auto contrast =
        static_cast<float>(insolation_contrast(forcing.tilt) / insolation_contrast(earth_tilt));
    const auto warmth = static_cast<float>(forcing.warmth);
    std::array<float, rows> means{};
    for (int row = 0; row < rows; ++row) {
        // The sine of latitude squared averages a third, so tilt leaves the global mean alone.
        const float polar_weight = row_latitude(row).sine * row_latitude(row).sine - 1.0F / 3;
        means[row] = equator_temperature - polar_cooling * (1.0F / 3 + contrast * polar_weight) +
                     warmth * (1 + polar_amplification * polar_weight);
    }
    return means;
}

/// The anomaly in the sea's temperature that the ocean's gyres cause. `latitude` is in degrees. `west_coast`
/// is positive near the west coasts of continents, and negative near their east coasts.
float ocean_current_anomaly(float latitude, float west_coast) {
    const float abs_latitude = std::abs(latitude);
    return west_coast *
           (warm_current * gaussian(abs_latitude - 60, 18) - cold_current * gaussian(abs_latitude - 22, 15));
}

/// The depth of winter: 1 in Earth's polar night, and 0 all through the summer hemisphere.
float winter_depth(const RowLatitude& row_lat, float sun) {
    return std::max(-sun * row_lat.sine, 0.0F) * std::abs(row_lat.sine);
}

/// The land's anomaly from the zonal mean if the air stood still.
float land_anomaly(const RowLatitude& row_lat, float sun, float yearly_mean) {
    const float ice = math::smoothstep(ice_line + 3, ice_line - 3, yearly_mean) * row_lat.sine * row_lat.sine;
    return desert_warmth * gaussian(std::abs(row_lat.degrees) - 22, 16) +
           (land_summer_anomaly - ice_sheet_cooling * ice) * std::max(sun * row_lat.sine, 0.0F) -
           land_winter_deficit * winter_depth(row_lat, sun);
}

/// The source term by which a cell's sea and land drive the air's anomaly: each pulls the air towards its own
/// anomaly, at its own rate.
SourceTerm heat_source(const Geography& geography, int column, int row, float sun, float zonal_mean) {
    const RowLatitude& row_lat = row_latitude(row);
    const float current = ocean_current_anomaly(row_lat.degrees, geography.west_coast(column, row));
    const float water_anomaly = current + sea_summer_anomaly * sun * 2 * row_lat.sine * row_lat.cosine;
    // Pack ice cuts the air off from the water, and gives it the winters of land.
    const float ice_cover = math::smoothstep(3.0F, -7.0F, zonal_mean + water_anomaly);
    const float sea_anomaly =
        water_anomaly - ice_cover * pack_ice_winter_deficit * winter_depth(row_lat, sun);
    const float ground_anomaly =
        land_anomaly(row_lat, sun, zonal_mean - lapse_rate * geography.heights(column, row));

    const float land = geography.land(column, row);
    const float sea_rate = (1 - land) * math::mix(sea_coupling, land_coupling, ice_cover);
    const float land_rate = land * land_coupling;
    return {.gain = sea_rate * sea_anomaly + land_rate * ground_anomaly, .loss = sea_rate + land_rate};
}

}  // namespace

float seasonality(double tilt) {
    return static_cast<float>(math::sin(math::radians(tilt)) / math::sin(math::radians(earth_tilt)));
}

ClimateField temperature_of(const Geography& geography, const VectorField& wind, float sun,
                            const ClimateForcing& forcing) {
    constexpr int sweeps = 12;
    const auto means = zonal_means(forcing);
    const Grid<SourceTerm> source = tabulate_cells(
        [&](int column, int row) { return heat_source(geography, column, row, sun, means[row]); });
    // The zonal means already include the heat that moves polewards, so only anomalies are transported.
    ClimateField anomaly = tabulate_cells(
        [&](int column, int row) { return source(column, row).gain / source(column, row).loss; });
    transport(anomaly, wind, heat_diffusivity, source, sweeps);
    return tabulate_cells([&](int column, int row) { return means[row] + anomaly(column, row); });
}

}  // namespace tafoni::planet::climate
