// Erodes a planet's *base level*: the finest subdivision of the icosphere that is computed for the whole
// sphere at once. Its rivers and lakes are the skeleton that every finer level keeps.
#pragma once

#include <tafoni/core/context.h>

#include "planet/scale.h"
#include "planet/sphere_grid.h"
#include "relief/level_params.h"

namespace tafoni::planet {

/// The heights, water and flow directions of the base level, for each *sheet* (one of the icosahedron's ten
/// rhombi), over [0, n] x [0, n] with n = 2^base_level. Row and column n mostly belong to neighbouring
/// sheets; only the nodes that a sheet owns are meant to be read.
using BaseSheets = std::vector<relief::CachedLand>;

/// `heights`, in metres, and `runoff`, relative to a mild climate's, are at the base level.
BaseSheets carve_major_rivers(const PlanetParams& params, const PlanetScale& scale,
                              const relief::LevelParams& level, SphereGrid heights, const SphereGrid& runoff,
                              const Context& context);

}  // namespace tafoni::planet
