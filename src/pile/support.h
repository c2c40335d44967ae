// Leaving out the stones that would look as if they floated.
#pragma once

#include "pile/layout.h"

#include <functional>

namespace tafoni::pile {

struct Support {
    bool has_ground = true;
    /// Whether an outer stone must lie over what holds it up, as in a heap. In an arch or a statue it cannot.
    bool needs_balance = false;
    /// With no ground: which part of the region a stone lies in.
    std::function<std::uint32_t(const Laid& stone)> part_of;
};

/// Peels off the outer stones that are perched, and then drops all that no chain of contacts joins to the
/// ground or, without one, to the largest group in a part. Last go the farthest of those that touch only the
/// ground, until stones have three contacts on average.
void prune(Layout& layout, const Support& support, const Tiling& tiling);

}  // namespace tafoni::pile
