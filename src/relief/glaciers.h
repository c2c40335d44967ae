// The work of glaciers on terrain: U-shaped troughs along valleys, and cirques at their heads.
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// Lowers `target_heights` to a parabola around each large channel. At a channel's head that makes a bowl.
/// `land.firmness` is lowered on the floor and raised on the walls, so that uplift keeps the shape.
void carve_troughs(const LevelParams& level, NodeField<float>& target_heights, LandGrid& land);

}  // namespace tafoni::relief
