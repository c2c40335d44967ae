// Scalar and vector fields on the climate's latitude-longitude grid. Distances are in megametres, on a planet
// of Earth's size. Row 0 is the northernmost, columns run east from longitude -180, and values lie at the
// centres of cells.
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
/// Megametres between rows.
inline constexpr float row_spacing = static_cast<float>(6.371 * math::pi / rows);

using ClimateField = Grid<float>;
/// Eastward in x, northward in y.
using VectorField = Grid<glm::vec2>;

/// The latitude of a row of the grid.
struct RowLatitude {
    float degrees;
    float sine;
    float cosine;
};

const RowLatitude& row_latitude(int row);

/// Builds the grid whose cells are `sample(column, row)`.
template <class Sample>
auto tabulate_cells(const Sample& sample) {
    Grid<decltype(sample(0, 0))> grid(columns, rows);
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) grid(column, row) = sample(column, row);
    }
    return grid;
}

/// Approximates e^x as (1 + x/16)^16. For very negative x the result levels off, far short of the denormals.
constexpr float approx_exp(float x) {
    float power = std::max(1 + x / 16, 0.25F);
    for (int squaring = 0; squaring < 4; ++squaring) power *= power;
    return power;
}

/// An approximate Gaussian: 1 at no offset, and about a third at `width` to either side.
constexpr float gaussian(float offset, float width) {
    return approx_exp(-(offset * offset) / (width * width));
}

/// Rises from -1 to 1, mostly within `width` of 0.
inline float soft_sign(float x, float width) {
    return x / std::sqrt(x * x + width * width);
}

/// Spreads each value over about `radius` on the sphere, across the poles and the date line.
ClimateField blurred_field(ClimateField field, float radius);

/// The mean to the east of each cell minus the mean to its west, with weights that decay over `radius`.
ClimateField east_minus_west(const ClimateField& field, float radius);

/// The gradient, in units of the field per megametre.
VectorField gradient(const ClimateField& field);

/// The mean over the sphere, weighted by area.
float global_mean(const ClimateField& field);

}  // namespace tafoni::planet::climate
