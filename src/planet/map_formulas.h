// What each of a planet's maps shows, as a function of a batch of samples.
#pragma once

#include "planet/samples.h"

#include <algorithm>
#include <functional>

namespace tafoni::planet {

template <class T>
using MapFormula = std::function<std::vector<T>(const SurfaceSamples& samples)>;

/// `value_of(item)` for each item.
template <class T, class From, class ValueOf>
std::vector<T> transformed(const std::vector<From>& from, const ValueOf& value_of) {
    std::vector<T> values(from.size());
    std::ranges::transform(from, values.begin(),
                           [&](const From& item) { return static_cast<T>(std::invoke(value_of, item)); });
    return values;
}

/// Normals with X east, Y north and Z up, from slopes multiplied by `bump`. Standing water is level.
std::vector<glm::vec3> bumped_normals(const SurfaceSamples& samples, double bump);

namespace formulas {

std::vector<float> height(const SurfaceSamples& samples);
std::vector<float> water(const SurfaceSamples& samples);
std::vector<float> flow(const SurfaceSamples& samples);
std::vector<float> temperature(const SurfaceSamples& samples);
std::vector<float> rainfall(const SurfaceSamples& samples);
std::vector<float> koppen(const SurfaceSamples& samples);
std::vector<float> biome(const SurfaceSamples& samples);
std::vector<Pixel> weights(const SurfaceSamples& samples);
std::vector<Pixel> color(const SurfaceSamples& samples);
std::vector<Pixel> orm(const SurfaceSamples& samples);
std::vector<Pixel> normal(double bump, const SurfaceSamples& samples);

}  // namespace formulas

}  // namespace tafoni::planet
