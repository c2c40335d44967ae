// Drains a whole region at once, where its heights come from elsewhere: hollows are breached where that is
// allowed, and the rest become lakes.
#pragma once

#include <tafoni/core/context.h>

#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

/// So many nodes at the region's edge keep their heights and receivers, which joins the region to the land
/// around. Rain that crosses into them reaches a channel before it leaves.
inline constexpr int rim_width = channel_nodes + 2;

/// The floor of land that is not the user's. Its channels also keep their course where they can.
inline constexpr float no_floor = -1e9F;

struct Remodelling {
    /// The new heights. Nodes where this equals the land's surface keep their ground and water.
    Field<float> heights;
    /// The lowest that each node may be cut to.
    Field<float> floors;
    float sea_level = 0;
    /// What the water in a hollow is called.
    Water hollows = lake;
};

/// Makes the node the plain dry ground of `height`, whatever it was, which may be cut to `floor`.
void replace(Land& land, Remodelling& plan, int node, float height, float floor);

/// Gives drained land new heights within its rim, and drains it again. Rivers that enter by the rim still
/// leave.
void redrain(const Level& level, Remodelling remodelling, Land& land, const Context& context);

/// As `redrain`, for the ground and its standing water alone. Receivers, areas and roles stay as they were.
void settle_water(const Level& level, Remodelling remodelling, Land& land, const Context& context);

}  // namespace tafoni::relief
