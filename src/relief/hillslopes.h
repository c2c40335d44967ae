// A stage of terrain refinement: makes the *hillslopes* (dry nodes outside the network of channels and water)
// drain into that network, by Planchon and Darboux's depression fill (2002). Hillslopes start infinitely
// high, and each pass sets
//   height = min(height, max(floor, lowest neighbour's height + rise)),
// where `floor` is the height that the node should have and `rise` is a minimum step. So every node that the
// passes have reached has a lower neighbour to drain to.
//
// The minimum rise also builds mountains. Where it is large, slopes climb from each channel until they meet
// in crests. It shrinks as runoff (accumulated flow) grows, which gives slopes the concave profile of land
// where erosion balances uplift.
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// Enough passes to reach every node: twice the coarser level's longest path to its network, plus the
/// network's own movement.
constexpr int hillslope_passes(const Neighbourhood& neighbourhood) {
    return 2 * channel_nodes + (neighbourhood.count == six_neighbours.count ? 2 : 0);
}

/// The minimum height of each node, and its minimum rise above its *receiver*, the neighbour that it drains
/// to. Both are in metres.
struct Hillslopes {
    NodeField<float> floors;
    NodeField<float> rises;
};

/// Starts the fill: sets the hillslopes of `land.surface` to a huge height, and returns their limits. The
/// floors are `targets`, raised above any water beside them. `steepness`, which may be null, is the minimum
/// slope of ground with no runoff.
Hillslopes lift_hillslopes(const LevelParams& level, NodeField<float> targets,
                           const NodeField<float>* steepness, LandGrid& land);

/// Runs this many passes of the fill on `land.surface`.
void lower_hillslopes(const Hillslopes& hillslopes, int passes, LandGrid& land);

/// Sets `land.ground` from `land.surface`, after the last pass. The two differ only under water.
void finish_hillslopes(Hillslopes hillslopes, LandGrid& land);

}  // namespace tafoni::relief
