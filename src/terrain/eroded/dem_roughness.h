// Estimates the local roughness of a DEM (the user's elevation grid), so that the detail added between its
// nodes matches the real ground.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>

namespace tafoni::terrain {

/// A multiplier for the detail added around each DEM node, where 1 suits ordinary hills. It measures the
/// error of interpolating the DEM from every second node and from every fourth. Extrapolating the ratio of
/// the two predicts the error of interpolating the DEM itself.
Grid<float> dem_roughness(const Grid<float>& heights, const Context& context);

/// Sums sequentially, so that the rounding does not depend on the thread count.
double sequential_sum(const Grid<float>& values, const Context& context);

}  // namespace tafoni::terrain
