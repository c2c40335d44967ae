#pragma once

#include <tafoni/terrain/params.h>

#include "relief/refine.h"
#include "terrain/lattice.h"

#include <vector>

namespace tafoni::terrain {

/// How far `classic` and `fractal` displace the new nodes of each level.
std::vector<relief::Amplitude> level_amplitudes(const TerrainParams& params, const Lattice& lattice);

/// A height of level 0, from a number uniform in [0, 1).
float root_height(const TerrainParams& params, double uniform);

}  // namespace tafoni::terrain
