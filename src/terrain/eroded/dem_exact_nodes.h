// Shows a DEM's own nodes exactly, although gorges were cut through them or between them to drain it. A node
// that was put back dams its river. The water behind it is a *pond*: it sets the level of the river's line,
// which must neither rise nor run under the ground, and is drawn nowhere.
#pragma once

#include "relief/land_grid.h"

#include <tafoni/core/context.h>

namespace tafoni::terrain {

/// Takes the place of the same arrays of a breached patch, where the DEM takes that of its ground.
struct DammedWater {
    Grid<float> surface;
    Grid<std::uint8_t> water;
    Grid<std::uint8_t> role;  ///< With all of the DEM's nodes pinned.
};

/// `breached` is at the DEM's own level, and holds all of it. Lakes keep their levels.
DammedWater dam_gorges(const relief::CachedLand& breached, const Grid<float>& dem, const Context& context);

/// Undoes the rise of lakes where `land` was flooded behind the nodes of `extent`. `breached` is `shift`
/// levels finer.
void restore_lake_levels(const relief::CachedLand& breached, int shift, const Region& extent,
                         relief::LandGrid& land, const Context& context);

}  // namespace tafoni::terrain
