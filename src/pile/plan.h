// Checking a pile's parameters, and making the choices that they leave open.
#pragma once

#include "pile/region.h"

namespace tafoni::pile {

struct Plan {
    /// Settled.
    PileParams params;
    /// The checks need it, and that of a large mesh or grid is slow to build again.
    Region region;
};

/// Throws as `settled_pile` does.
Plan plan_of(PileParams params, const Context& context);

}  // namespace tafoni::pile
