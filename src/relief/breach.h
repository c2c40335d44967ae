// Least-cost breaching (Lindsay and Dhun, 2015): a hollow is drained by the cut that moves the least earth.
#pragma once

#include <tafoni/core/context.h>

#include "relief/land.h"
#include "relief/level.h"

#include <functional>
#include <vector>

namespace tafoni::relief {

class Breacher {
public:
    /// Cuts into `heights`, but not below `floors`. The nodes at the region's edge must be impossible to cut.
    Breacher(const Level& level, const Land& land, const Field<float>& floors, Field<float>& heights,
             const Context& context);

    /// Cuts a falling path from `start` to the cheapest node for which `outlet_level` is below the start's
    /// height. Gives up, and changes nothing, once it has searched `most_nodes`.
    bool breach(int start, const std::function<float(int node)>& outlet_level, std::size_t most_nodes);

private:
    void cut_path(int start, int end, float end_level);

    const Context& context_;
    const Land& land_;
    const Field<float>& floors_;
    float least_drop_;
    Field<float>& heights_;
    Field<float> dice_;
    /// The way back to the start, at the nodes that the search has reached.
    Field<Direction> ways_back_;
    std::vector<int> reached_;
};

}  // namespace tafoni::relief
