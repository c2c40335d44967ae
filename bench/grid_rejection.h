#pragma once

#include <tafoni/fill/fill.h>

namespace tafoni::bench {

/// The usual way to speed the method up: random trials, each tested against one cell of a uniform grid. It
/// fills the periodic unit square with circles of the plan's sizes, and returns how many trials that took.
double fill_by_grid_rejection(const FillPlan& plan);

}  // namespace tafoni::bench
