// Least-cost breaching (Lindsay and Dhun, 2015): a depression in a heightmap is drained by cutting the trench
// that moves the least earth.
#pragma once

#include <tafoni/core/context.h>

#include "relief/land_grid.h"
#include "relief/level_params.h"

#include <functional>
#include <vector>

namespace tafoni::relief {

class Breacher {
public:
    /// Cuts into `heights`, but no node below its height in `floors`. The floors at the grid's edge must be
    /// too high to cut, since the search has no bounds check. `land` gives only the grid's size and
    /// connectivity.
    Breacher(const LevelParams& level, const LandGrid& land, const NodeField<float>& floors,
             NodeField<float>& heights, const Context& context);

    /// Cuts a descending trench from the node with index `start` to the cheapest node whose `outlet_level` is
    /// below the start's height. Returns false, and changes nothing, if the search finds none within
    /// `max_nodes` nodes.
    bool breach(int start, const std::function<float(int node)>& outlet_level, std::size_t max_nodes);

private:
    void cut_path(int start, int end, float end_level);

    const Context& context_;
    const LandGrid& land_;
    const NodeField<float>& floors_;
    float min_drop_;  ///< The least depth in metres that a step is charged for.
    NodeField<float>& heights_;
    NodeField<float> noise_;  ///< From -1 to 1. It sets the rock's hardness.
    /// The direction back to the start, at each node that the search has reached.
    NodeField<Direction> back_directions_;
    std::vector<int> reached_;  ///< The nodes that the last search reached, to be reset.
};

}  // namespace tafoni::relief
