// Fills the depressions of a heightmap by priority-flood (Barnes, Lehman and Mulla, 2014), which floods
// inwards from the outlets, lowest node first. Slopes are climbed without the heap, after Zhou, Sun and Fu
// (2016).
#pragma once

#include <tafoni/core/context.h>

#include "relief/land_grid.h"

#include <limits>

namespace tafoni::relief {

/// The progress stage that is reported while a whole region is drained.
inline constexpr std::string_view draining_stage = "draining";

/// How the flood treats a node.
enum FloodNodeKind : std::uint8_t {
    inland,
    /// Water that reaches an outlet leaves the region.
    outlet,
    /// Water cannot cross a wall. Every node at the region's edge must be a wall or an outlet.
    wall,
};

/// The water level of a node that the flood does not reach.
inline constexpr float unreached = std::numeric_limits<float>::max();

struct FloodResult {
    /// The depression-filled heights: the lowest water level at each node from which water reaches an outlet.
    NodeField<float> levels;
    /// The direction in which each node spills. `nowhere` at outlets.
    NodeField<Direction> spills;
};

/// `land` gives only the grid's size and connectivity. An outlet below `sea_level` starts at that level. Runs
/// on one thread, since the flow paths across a flat depend on everything that was flooded before.
FloodResult priority_flood(const LandGrid& land, const NodeField<float>& heights,
                           const NodeField<FloodNodeKind>& kinds, float sea_level, const Context& context);

}  // namespace tafoni::relief
