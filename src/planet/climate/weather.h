// The temperature and rainfall of a place, as the climate model gives them.
#pragma once

#include <algorithm>
#include <array>

namespace tafoni::planet {

/// The climate of one place, in January (index 0) and in July (index 1).
struct Weather {
    /// Degrees Celsius.
    std::array<float, 2> temperature;
    /// Millimetres a year, at that season's rate.
    std::array<float, 2> rainfall;
};

/// Degrees lost for each metre of altitude. Less than in free air, because high ground warms the air that
/// lies on it.
inline constexpr float lapse_rate = 0.005F;

/// Applies the lapse rate. Altitudes below sea level count as 0.
inline Weather at_altitude(Weather at_sea_level, float altitude) {
    for (float& degrees : at_sea_level.temperature) degrees -= lapse_rate * std::max(altitude, 0.0F);
    return at_sea_level;
}

inline float mean_temperature(const Weather& weather) {
    return (weather.temperature[0] + weather.temperature[1]) / 2;
}

/// The year's total, in millimetres.
inline float yearly_rainfall(const Weather& weather) {
    return (weather.rainfall[0] + weather.rainfall[1]) / 2;
}

}  // namespace tafoni::planet
