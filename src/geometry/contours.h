#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>

#include <vector>

namespace tafoni {

/// The oriented loops around the samples that exceed `level`, by marching squares. Each sample stands at the
/// centre of a unit square, the first of which starts at (0, 0), and no loop leaves those squares.
std::vector<Loop> trace_contours(GridView<const float> samples, float level, const Context& context = {});

}  // namespace tafoni
