// Helpers for tests of whole planets. The measurements share no code with the library.
#pragma once

#include <tafoni/planet/layers.h>

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace tafoni::test {

inline constexpr double pi = std::numbers::pi;

inline auto every_planet_method() {
    return testing::Values(PlanetMethod::eroded, PlanetMethod::fractal, PlanetMethod::classic);
}

inline std::string planet_method_name(const testing::TestParamInfo<PlanetMethod>& info) {
    return std::array{"eroded", "fractal", "classic"}[info.index];
}

/// The mean of `value(column, row)` over the area of an equirectangular map.
template <class Value>
double area_mean(int width, const Value& value) {
    const int height = width / 2;
    double sum = 0;
    double total = 0;
    for (int row = 0; row < height; ++row) {
        const double weight = std::sin(pi * (row + 0.5) / height);
        for (int column = 0; column < width; ++column) sum += weight * value(column, row);
        total += weight * width;
    }
    return sum / total;
}

inline double fraction_below_zero(const Grid<float>& map) {
    return area_mean(map.width(), [&](int column, int row) { return map(column, row) <= 0; });
}

/// The unit direction of a latitude and longitude, computed independently to check the library's frame.
inline glm::dvec3 towards(double latitude, double longitude) {
    const double phi = latitude * pi / 180;
    const double lambda = longitude * pi / 180;
    return {std::cos(phi) * std::sin(lambda), std::sin(phi), std::cos(phi) * std::cos(lambda)};
}

}  // namespace tafoni::test
