// Stream-power erosion with multiple flow directions (after Howard, 1994, and Freeman, 1991), as a fixed
// number of Jacobi passes. A node's *runoff* is the number of nodes whose rain flows through it, and its
// *drop* is the height of its steepest descent over one cell.
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// How many nodes away `erode` reads: one for each pass, and the radius of the blur that restores the mean.
constexpr int erosion_radius(const LevelParams& level) {
    return level.erosion_passes > 0 ? level.erosion_passes + field_padding_rows : 0;
}

/// Cuts gullies into `heights`. It then blurs the eroded depth and adds it back, so that the land keeps its
/// mean height. `mobility`, from 0 to 1, scales each node's change. Updates `land.runoff`.
void erode(const LevelParams& level, const NodeField<float>& mobility, NodeField<float>& heights,
           LandGrid& land);

}  // namespace tafoni::relief
