// Fills the voids (no-data areas) of a DEM (digital elevation model) by smooth interpolation.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>

namespace tafoni::io {

/// The working memory of `fill_voids`, not counting the grid itself.
inline constexpr double void_fill_bytes_per_sample = 20;

/// Replaces each NaN with a smooth surface that matches the surrounding heights and slopes. Known heights do
/// not change, and there must be at least one.
void fill_voids(Grid<float>& heights, const Context& context);

}  // namespace tafoni::io
