// Traces the contours of a grid by marching squares.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>

#include <vector>

namespace tafoni {

/// The loops around the samples that exceed `level`. Outer loops have positive area, and holes negative.
/// Sample (column, row) stands at (column + 0.5, row + 0.5), and no loop leaves the rectangle from (0, 0) to
/// (width, height).
std::vector<Loop> trace_contours(GridView<const float> samples, float level, const Context& context = {});

}  // namespace tafoni
