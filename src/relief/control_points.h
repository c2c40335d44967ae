// Control points, which steer channels when the grid's resolution is doubled. Each coarse node (a *parent*)
// has a *block* of 2 x 2 fine nodes (its *children*), and its control point is where its channel passes
// through that block.
//
// Along each axis, parent i coincides with child 2i, its *own* child. Its block is children 2i and 2i + 1 at
// one level, and 2i - 1 and 2i at the next, so that blocks do not drift to one side.
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// 1 if this level's blocks are children 2i - 1 and 2i, and 0 if they are children 2i and 2i + 1.
constexpr int block_parity(const LevelParams& level) {
    return level.depth & 1;
}

/// Along each axis, the cell of child c spans c + cell_start to c + cell_start + 1, in child spacings. With
/// these off-centre thirds, the cells of a block exactly tile their parent's cell at every level.
constexpr float cell_start(const LevelParams& level) {
    return block_parity(level) == 1 ? -1.0F / 3 : -2.0F / 3;
}

/// One control point for each parent node.
struct ControlPoints {
    /// The position in child spacings, from the block's north-west child.
    NodeField<float> x;
    NodeField<float> z;
    /// The child that holds the point, from 0 to 3, row by row.
    NodeField<std::uint8_t> child;
    /// The largest drainage area, in square metres, among the neighbours that drain into the parent.
    /// Hillslopes and lakes do not count.
    NodeField<float> inflow;
};

/// Smooths each channel and jitters it sideways. The points of pinned nodes (samples of the user's DEM),
/// standing water and hillslopes stay on their own child.
ControlPoints place_control_points(const LevelParams& level, const LandGrid& parent);

}  // namespace tafoni::relief
