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

/// Sets the surface of every node outside the skeleton: as `wished`, but above the water beside it, and high
/// enough to drain with a slope of `steepness`, which may be null, where it has no runoff. Then sets the
/// ground of all that is dry.
void raise_hillsides(const Level& level, Field<float> wished, const Field<float>* steepness, Land& land);

}  // namespace tafoni::relief
