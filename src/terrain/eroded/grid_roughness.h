#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>

namespace tafoni::terrain {

/// How much detail to invent around each node of the user's grid, where 1 suits ordinary hills. Interpolating
/// every other node misses so much of the grid, and every fourth so much more. Carrying that ratio on
/// predicts what interpolating the grid itself will miss.
Grid<float> grid_roughness(const Grid<float>& heights, const Context& context);

/// Summed in order, since the bits depend on it.
double sum_of(const Grid<float>& values, const Context& context);

}  // namespace tafoni::terrain
