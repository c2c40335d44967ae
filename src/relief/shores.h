// Carries lakes, seas and wide rivers from a coarse terrain grid, the *parent*, to one of twice the
// resolution, the *child*. Their nodes are called parents and children too. A *cell* is the square between
// four parents.
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// Wets the children beside wet parents wherever their ground lies below the water, which draws the shore
/// anew at each resolution. Lakes and rivers stay in one piece, and the sea may gain islands. Sets
/// `child.surface` at every node: the water's height, or the ground's where it is dry.
void inherit_water(const LevelParams& level, const LandGrid& parent, LandGrid& child);

}  // namespace tafoni::relief
