// Leaving out the stones that would look as if they floated.
#pragma once

#include "pile/layout.h"

namespace tafoni::pile {

struct Support {
    bool has_ground = true;
    /// Whether an outer stone must lie over what holds it up, as in a heap. In an arch or a statue it cannot.
    bool needs_balance = false;
};

/// Peels off the outer stones that are perched, and then drops all that no chain of contacts joins to the
/// ground or, without one, to the largest group. Last go the farthest of those that touch only the ground,
/// until stones have three contacts on average.
void prune(Layout& layout, const Support& support, const Tiling& tiling);

}  // namespace tafoni::pile
