// Reads a planet's map as a land mask: an image that shows only which parts are land. The map arrives as a
// `Dem` (digital elevation model), whose `values` are heights or grey levels, and NaN where transparent.
#pragma once

#include "io/dem.h"

namespace tafoni::io {

/// Whether the values look like a mask rather than heights: an image's grey levels, numbers from 0 to 1, or
/// only zero and one other value.
bool is_land_mask(const Dem& dem, const Context& context);

/// Sets the sea to -1 and the land to 1, by opacity, hue or brightness. `is_south_first` says that
/// `dem.colors`, the original colour image, has its south row first.
void convert_to_mask(Dem& dem, bool is_south_first, const Context& context);

}  // namespace tafoni::io
