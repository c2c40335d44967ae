// The base of an eroded planet, which is drained as a whole. Its rivers and lakes are the skeleton that every
// finer level keeps.
#pragma once

#include <tafoni/core/context.h>

#include "planet/globe.h"
#include "planet/scale.h"
#include "relief/level.h"

namespace tafoni::planet {

/// One for each sheet, over [0, n] x [0, n]. Only the nodes that it owns are meant to be read.
using BaseLand = std::vector<relief::KeptLand>;

/// `heights` and `yield` are at the base level.
BaseLand carve_great_rivers(const PlanetParams& params, const Scale& scale, const relief::Level& level,
                            Globe heights, const Globe& yield, const Context& context);

}  // namespace tafoni::planet
