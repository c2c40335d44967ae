// Masks that follow from a heightmap alone. `bordered` has `height_mask_border` more samples than `out` on
// every side, and `spacing` is the metres between samples.
#pragma once

#include <tafoni/asset/grid.h>

namespace tafoni {

inline constexpr int height_mask_border = 32;

/// Horn's (1981) slope from the eight neighbours, as a GIS computes it.
void slope_degrees(GridView<const float> bordered, double spacing, GridView<float> out);

/// From 0 in sharp hollows, through 0.5 on planes, to 1 on sharp crests.
void curvature_mask(GridView<const float> bordered, double spacing, GridView<float> out);

/// The fraction of a uniform sky's light that the ground within the border lets through.
void sky_view_mask(GridView<const float> bordered, double spacing, GridView<float> out);

}  // namespace tafoni
