// Finds the blocks of the stone tiling that a pile's region touches. The tiling fills all space with stones,
// grouped into blocks round the corners, edges, faces and cube centres of a rotated cubic lattice. A
// `BlockCoord` counts half cubes along its axes. The region is in metres, and the tiling in tile space, where
// the largest stone is 1 long; `settings.scale` converts from that to metres.
#pragma once

#include <tafoni/core/context.h>

#include "pile/corner_cubes.h"
#include "pile/region.h"
#include "pile/stone.h"

namespace tafoni::pile {

/// The blocks that may have a stone in the region, or within `margin` of it in tile space. Throws an Error if
/// the region's stones would not fit the memory budget.
std::vector<BlockCoord> find_blocks(const RegionSolid& region, const StoneSettings& settings, double margin,
                                    const Context& context);

}  // namespace tafoni::pile
