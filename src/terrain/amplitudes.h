// The tuning of midpoint displacement for the `classic` and `fractal` terrain methods. Terrain is refined in
// *levels*: level 0 is the coarsest grid of nodes, and each level halves the spacing and adds random offsets.
// The DEM is the user's optional elevation grid.
#pragma once

#include <tafoni/terrain/params.h>

#include "relief/refine.h"
#include "terrain/lattice_levels.h"

#include <vector>

namespace tafoni::terrain {

/// The displacement amplitude of each level, indexed by level.
std::vector<relief::Amplitude> level_amplitudes(const TerrainParams& params, const LatticeLevels& lattice);

/// The height in metres of a level-0 node, from a random number uniform in [0, 1).
float root_height(const TerrainParams& params, double uniform);

}  // namespace tafoni::terrain
