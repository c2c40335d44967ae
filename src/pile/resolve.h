// Validates a pile's parameters, and resolves every automatic choice to a value.
//
// The site is the pile's ground and its region, the solid that rocks fill. A region is built in, or is an
// outline or mesh from a file. Its faces are either rough, or dressed (rocks are cut flush with them).
#pragma once

#include "pile/region.h"

namespace tafoni::pile {

struct ResolvedPile {
    /// The parameters, with every automatic choice filled in.
    PileParams params;
    /// Built for validation and passed on, since the region of a large mesh or heightmap is slow to build.
    RegionSolid region;
};

/// Throws an Error of kind `bad_value` for invalid parameters, or `bad_input` for an unusable region or
/// ground.
ResolvedPile resolve_pile(PileParams params, const Context& context);

}  // namespace tafoni::pile
