// The inputs to a level of terrain refinement that vary from place to place. A level doubles the grid's
// resolution, and then erodes and drains it.
#pragma once

#include "relief/node_field.h"

#include <optional>

namespace tafoni::relief {

struct LocalConditions {
    /// At each node, the minimum slope (rise over run) of a hillslope with no runoff. It stands for tectonic
    /// uplift, and is empty where there is none.
    std::optional<NodeField<float>> steepness;
    /// Nodes where no new lake or inlet may begin.
    Region lake_free;
    /// Scales each node's contribution to the drainage area. Empty if rainfall is even.
    std::optional<NodeField<float>> yield;
    /// If the surface is covered by several overlapping grids (*charts*), as a planet is, the nodes whose
    /// results this chart supplies.
    std::optional<Region> owned;
};

}  // namespace tafoni::relief
