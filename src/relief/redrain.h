// Hydrological conditioning of a terrain grid whose heights come from elsewhere, such as a DEM (digital
// elevation model): depressions are breached (drained by a trench) where that is allowed, and the rest become
// lakes. A node's *receiver* is the neighbour that it drains to, and its *floor* is the lowest height that it
// may be cut to.
#pragma once

#include <tafoni/core/context.h>

#include "relief/land_grid.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// The *rim* is a border this many nodes wide at the region's edge. It keeps its heights and receivers, so
/// the region still matches the land around it. It is wide enough that flow into it reaches a channel before
/// leaving the region.
inline constexpr int rim_width = channel_nodes + 2;

/// The floor of nodes that were generated, and not taken from the DEM: they may be cut to any depth. It also
/// marks their channels as ones that keep their course where they can.
inline constexpr float no_floor = -1e9F;

/// New heights for a region, and the limits on breaching them.
struct HeightEdit {
    /// The new heights, in metres. Nodes where this equals `land.surface` keep their ground and water.
    NodeField<float> heights;
    /// The lowest that each node may be cut to.
    NodeField<float> floors;
    float sea_level = 0;
    /// The kind of water that fills a depression.
    Water depression_water = lake;
};

/// Makes the node plain dry ground at `height`, which breaching may cut down to `floor`.
void replace_node(LandGrid& land, HeightEdit& edit, int node, float height, float floor);

/// Gives land that already drains new heights inside its rim, and makes it drain again. Rivers that enter by
/// the rim still leave.
void redrain(const LevelParams& level, HeightEdit edit, LandGrid& land, const Context& context);

/// As `redrain`, but updates only the ground, lakes and sea. Receivers, drainage areas and channel flags stay
/// as they were.
void settle_water(const LevelParams& level, HeightEdit edit, LandGrid& land, const Context& context);

}  // namespace tafoni::relief
