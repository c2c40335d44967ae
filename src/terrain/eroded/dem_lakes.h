// Detects the lakes that a DEM (the user's elevation grid) records, and keeps them filled when the DEM is
// *drained*: made to flow downhill everywhere, by breaching (cutting an outlet from) or flooding each
// depression.
#pragma once

#include "relief/redrain.h"

namespace tafoni::terrain {

/// A DEM records a lake as its water surface: an exactly flat area with higher ground nearly all round. This
/// edits `plan` (each node's new height, and the floor to which it may be breached) and `land`, so that
/// draining puts water on each such area. Both have the DEM's resolution for a `shift` of 0, and twice that
/// for 1.
void preserve_dem_lakes(const Grid<float>& heights, int shift, relief::HeightEdit& plan,
                        relief::LandGrid& land, const Context& context);

}  // namespace tafoni::terrain
