// Steepest descent with random weights on the directions (Fairfield and Leymarie, 1991), which frees the
// paths from the lattice's directions.
#pragma once

#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

/// Rain is followed for this many steps: enough to find every new channel.
inline constexpr int rain_passes = channel_nodes - 1;
inline constexpr int routing_reach = 1 + rain_passes;

/// Counted in nodes. A channel brings enough to carry itself on.
struct Rain {
    Field<std::uint8_t> fallen;
    Field<std::uint8_t> gathered;
};

// The steps of `route`, for charts whose seams must be mended in between.
Rain choose_receivers(const Level& level, Land& land);
void pass_rain_on(const Land& land, int passes, Rain& rain);
/// Each node's area counts by its share of `yield`, which may be null.
void found_channels(const Level& level, const Rain& rain, const Field<float>* yield, Land& land);

/// Gives a receiver and an area to each dry node that is not in a channel, and makes channels where enough
/// rain gathers. A guard with no lower neighbour keeps its receiver. Guards are dismissed.
void route(const Level& level, Land& land);

}  // namespace tafoni::relief
