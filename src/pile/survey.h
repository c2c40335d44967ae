#pragma once

#include <tafoni/core/context.h>

#include "pile/lattice.h"
#include "pile/region.h"
#include "pile/stone.h"

namespace tafoni::pile {

/// The blocks that may have a stone in the region, or within `margin` of it in tile space. Refuses a region
/// whose stones would not fit the memory budget.
std::vector<Place> survey(const Region& region, const Masonry& masonry, double margin,
                          const Context& context);

}  // namespace tafoni::pile
