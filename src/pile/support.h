// Removes the stones of a pile that would look as if they floated, by heuristics on the contact graph. A
// stone's depth is that of its centre inside the region, the solid that the pile fills. An outer stone is one
// shallow enough to be seen.
#pragma once

#include "pile/layout.h"

#include <functional>

namespace tafoni::pile {

struct SupportRules {
    bool has_ground = true;
    /// Whether an outer stone must lie over its supports, as in a heap. In an arch or a statue it cannot.
    bool needs_balance = false;
    /// Used when there is no ground: the index of the separate piece (part) of the region that a stone lies
    /// in.
    std::function<std::uint32_t(const LayoutStone& stone)> part_of;
};

/// Removes, in order: the outer stones that are poorly supported; every stone that no chain of contacts joins
/// to the ground or, without ground, to the largest connected group in a part; and the outermost stones that
/// touch only the ground, until stones have three contacts on average.
void prune(PileLayout& layout, const SupportRules& rules, const StoneTiling& tiling);

}  // namespace tafoni::pile
