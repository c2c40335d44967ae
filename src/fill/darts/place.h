// Places the 2D or 3D shapes of a space filling, largest first, by dart throwing. Plain rejection sampling
// gives each shape the first of an endless sequence of random positions (darts) at which it fits, and needs
// ever more of them. The files in this folder keep that distribution but skip most of the work. For each
// batch (a run of shapes of nearly one size):
//
// 1. `DartGrid` divides the container into small cells (leaves), each with a Poisson number of darts.
//    Every dart has a random time, which gives its place in the sequence.
// 2. `cull_block` drops the leaves and darts that lie deep inside an earlier shape, using SIMD.
// 3. `DartFilter` drops the darts at which no shape of the batch could fit.
// 4. `accept_darts` gives each shape the earliest remaining dart at which it does fit.
//
// Steps 2 and 3 only drop darts that step 4 would reject, and run in parallel.
#pragma once

#include "fill/resolved_plan.h"

namespace tafoni::fill {

/// Fills an area or a volume. `filling` must hold its plan and no placements.
void place_by_darts(Filling& filling, const Context& context);

}  // namespace tafoni::fill
