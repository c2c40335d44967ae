// Places the shapes of a 1D space filling: ever shorter segments, each at a uniformly random position among
// those where it overlaps no earlier segment.
#pragma once

#include "fill/resolved_plan.h"

namespace tafoni::fill {

/// Fills a line with segments. `filling` must hold its plan and no placements.
void place_segments(Filling& filling, const Context& context);

}  // namespace tafoni::fill
