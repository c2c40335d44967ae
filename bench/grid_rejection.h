// A baseline for the fill benchmark: rejection sampling with a uniform grid.
#pragma once

#include <tafoni/fill/fill.h>

namespace tafoni::bench {

/// Fills the periodic unit square with circles of the plan's sizes, in the usual way: random trials, each
/// tested against one cell of a uniform grid. Returns the number of trials.
double fill_by_grid_rejection(const FillPlan& plan);

}  // namespace tafoni::bench
