// The rough shapes of a `raise` and a `volcano`, before the land's own erosion refines them.
#pragma once

#include "terrain/landmarks/base_ground.h"

namespace tafoni::terrain {

/// A hill at the nodes of a grid.
struct HillShape {
    Window nodes;
    Grid<float> heights;  ///< Of the ground with the hill on it.
    Grid<float> weights;  ///< From 0 beside the hill to 1, where its ground replaces the land's.
};

Footprint hill_footprint(const Landmark& hill);
/// Its width across, in metres.
double hill_breadth(const Landmark& hill);

/// `style` has the world's controls. Nothing changes farther than `skirt` from the footprint.
HillShape hill_shape(const Landmark& hill, double skirt, const BaseGround& base_ground,
                     const TerrainParams& style);

}  // namespace tafoni::terrain
