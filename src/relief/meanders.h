// Makes rivers meander across flats. Refinement alone keeps a river within the cells that it had at coarser
// levels. So at the one level where a meander is about eight cells long, this stage swaps short reaches for
// loops to alternate sides. A loop only lowers the ground, and the reach that it replaces stays as a dry
// channel, so the land still drains.
#pragma once

#include "relief/conditions.h"
#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// Loops are made in aligned squares of this many nodes a side, each of which reads nothing outside itself.
inline constexpr int meander_plot_size = 32;

/// Whether any river could meander at this level.
bool has_meanders(const LevelParams& level);

/// `land` must have been routed.
void loop_rivers(const LevelParams& level, const LocalConditions& conditions, LandGrid& land);

}  // namespace tafoni::relief
