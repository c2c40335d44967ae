// Quantities on the climate's grid. Distances are in megametres, on a planet of Earth's size.
#pragma once

#include <tafoni/asset/grid.h>

#include <glm/vec2.hpp>

#include "core/math.h"
#include "planet/climate/model.h"

#include <algorithm>
#include <cmath>

namespace tafoni::planet::climate {

inline constexpr int rows = climate_rows;
inline constexpr int columns = 2 * rows;
inline constexpr float row_spacing = static_cast<float>(6.371 * math::pi / rows);

using Field = Grid<float>;
/// Eastward in x, northward in y.
using Vectors = Grid<glm::vec2>;

struct Parallel {
    float degrees;
    float sine;
    float cosine;
};

const Parallel& parallel(int row);

/// The grid of sample(column, row).
template <class Sample>
auto tabulate(const Sample& sample) {
    Grid<decltype(sample(0, 0))> grid(columns, rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) grid(column, row) = sample(column, row);
    }
    return grid;
}

/// A cheap likeness of e^x, as (1 + x/16)^16. It levels off far short of the denormals.
constexpr float growth(float x) {
    float power = std::max(1 + x / 16, 0.25F);
    for (int squaring = 0; squaring < 4; ++squaring) power *= power;
    return power;
}

/// 1 at no offset, and about a third at `width` to either side.
constexpr float bell(float offset, float width) {
    return growth(-(offset * offset) / (width * width));
}

/// Rises from -1 to 1, mostly within `width` of 0.
inline float soft_sign(float x, float width) {
    return x / std::sqrt(x * x + width * width);
}

/// Spreads each value over about `radius` on the sphere, across the poles and the date line.
Field blurred(Field field, float radius);

/// The mean to the east of each cell less the mean to its west, with weights that fade over `reach`.
Field east_less_west(const Field& field, float reach);

/// Change for each megametre.
Vectors gradient(const Field& field);

/// Weighted by area.
float global_mean(const Field& field);

}  // namespace tafoni::planet::climate
