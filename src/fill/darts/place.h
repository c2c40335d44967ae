// Plain rejection gives each shape the first of an endless run of random darts at which it fits, and needs
// ever more of them. These files keep that distribution and skip most of the work. For each batch of shapes:
//
// 1. `Board` cuts the container into leaves, each with a Poisson number of darts at random times.
// 2. `descend` drops the leaves and the darts that lie deep in an earlier shape, many at once.
// 3. `Judge` drops the darts at which no shape of the batch could fit.
// 4. `accept` gives each shape the earliest dart left at which it does fit.
//
// Steps 2 and 3 only drop darts that step 4 would refuse, and run in parallel.
#pragma once

#include "fill/layout.h"

namespace tafoni::fill {

/// Fills a plane or a volume. `filling` has its plan and nothing else.
void place_by_darts(Filling& filling, const Context& context);

}  // namespace tafoni::fill
