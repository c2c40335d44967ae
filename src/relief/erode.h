// Stream-power erosion with multiple flow directions (after Howard, 1994, and Freeman, 1991), as a fixed
// number of Jacobi passes.
#pragma once

#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

/// How far `erode` looks: its passes, and the blur that restores the mean.
constexpr int erosion_reach(const Level& level) {
    return level.erosion_passes > 0 ? level.erosion_passes + field_reach : 0;
}

/// Cuts gullies into `heights` and gives back what they took as a broad rise, so that the land keeps its mean
/// height. Each node moves by its share of `mobility`. Updates the land's runoff.
void erode(const Level& level, const Field<float>& mobility, Field<float>& heights, Land& land);

}  // namespace tafoni::relief
