// The skeleton's beds may move only so far that water still runs down them.
#pragma once

#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

inline constexpr int bed_passes = 4;

/// The heights that the nodes would have, and how freely each may move from there.
struct Wishes {
    Field<float> heights;
    Field<float> mobility;
};

/// Hillsides wish for the land's ground, and water and large channels for the surface that they inherited.
Wishes first_wishes(const Level& level, const Land& land);

/// Moves the surface of the dry skeleton towards `wished`, never so far that a step along it rises.
void settle_beds(const Field<float>& wished, Land& land, Passes passes = {0, bed_passes});

}  // namespace tafoni::relief
