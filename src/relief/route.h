// Steepest descent with a random weight on diagonals (Fairfield and Leymarie, 1991), which frees the paths
// from the lattice's directions.
#pragma once

#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

/// Rain is followed for this many steps: enough to find every new channel.
inline constexpr int rain_passes = channel_nodes - 1;
inline constexpr int routing_reach = 1 + rain_passes;

/// Gives a receiver and an area to each dry node that is not in a channel, and makes channels where enough
/// rain gathers. A guard with no lower neighbour keeps its receiver. Guards are dismissed.
void route(const Level& level, Land& land);

}  // namespace tafoni::relief
