// Detects voids (missing samples) that a DEM (digital elevation model) marks with a no-data value that its
// metadata does not declare.
#pragma once

#include "io/dem.h"

namespace tafoni::io {

/// Sets to NaN the customary no-data values such as -9999, and any outlier far from all other heights. It
/// runs on the stored values, before they become metres as value * `dem.scale` + `dem.offset`.
void mark_undeclared_voids(Dem& dem, ReadState& state);

}  // namespace tafoni::io
