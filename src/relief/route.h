// Flow routing by steepest descent with random weights on the directions (Rho8; Fairfield and Leymarie,
// 1991), which frees the paths from the grid's directions. It gives each node a *receiver*, the neighbour
// that it drains to. A channel starts where `channel_nodes` nodes drain through one.
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// Flow is accumulated for this many steps: enough to find every new channel.
inline constexpr int accumulation_passes = channel_nodes - 1;
/// How many nodes away `route` reads.
inline constexpr int routing_radius = 1 + accumulation_passes;

/// Flow, counted in nodes.
struct FlowCounts {
    /// Each node's own contribution: 1, or `channel_nodes` in a channel, so that everything downstream of a
    /// channel becomes a channel too.
    NodeField<std::uint8_t> local;
    /// The total so far, with all that has arrived from upstream.
    NodeField<std::uint8_t> accumulated;
};

// The three steps of `route`. They are exposed because a planet's overlapping grids must exchange their
// borders between the steps.
FlowCounts choose_receivers(const LevelParams& level, LandGrid& land);
void accumulate_flow(const LandGrid& land, int passes, FlowCounts& flow);
/// `yield`, which may be null, weights each node's area.
void start_channels(const LevelParams& level, const FlowCounts& flow, const NodeField<float>* yield,
                    LandGrid& land);

/// Gives a receiver and a drainage area to each dry node that is not in a channel, and starts channels where
/// enough flow accumulates. A node with no lower neighbour keeps its old receiver. That happens on level
/// stretches of a `pin_drain`, the flow path from a sample of the user's DEM. Clears the `pin_drain` flags.
void route(const LevelParams& level, LandGrid& land);

}  // namespace tafoni::relief
