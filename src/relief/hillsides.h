// Hangs the hillsides from the skeleton by Planchon and Darboux's fill (2002). Each pass lowers a node only
// to a step above some neighbour, so the result drains however few the passes, once they have reached every
// node.
//
// The step is also what builds mountains. Where it is large, slopes rise from each channel until they meet in
// crests, and since it shrinks as runoff grows, they take the hollow profile of land that is worn as fast as
// it rises.
#pragma once

#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

/// Enough to reach every node: twice the parent's longest way to its skeleton, and the skeleton's own moves.
constexpr int hillside_passes(const Neighbourhood& neighbourhood) {
    return 2 * channel_nodes + (neighbourhood.count == six.count ? 2 : 0);
}

/// The least that each node may be, and the least that it must rise above the node that it drains to.
struct Hillsides {
    Field<float> floors;
    Field<float> rises;
};

/// Lifts every node outside the skeleton far too high. `lower_hillsides` brings it down towards `wished`, but
/// keeps it above the water beside it, and high enough to drain. `steepness`, which may be null, is the least
/// slope of ground with no runoff.
Hillsides lift_hillsides(const Level& level, Field<float> wished, const Field<float>* steepness, Land& land);

void lower_hillsides(const Hillsides& hillsides, int passes, Land& land);

/// Sets the ground of all that is dry, once every pass has been made.
void ground_hillsides(Hillsides hillsides, Land& land);

}  // namespace tafoni::relief
