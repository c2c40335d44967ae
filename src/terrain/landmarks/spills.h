// Finds where a landmark would leave the water of another's lake standing as a wall.
#pragma once

#include "terrain/landmarks/drainage_grid.h"

namespace tafoni::terrain {

/// Throws `PlanningError` if the landmark cuts such a lake's bank, or meets it with water at another
/// level.
void check_for_spills(const DrainageGrid& grid);

}  // namespace tafoni::terrain
