#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/context.h>

namespace tafoni::io {

/// What `fill_voids` works in, beside the grid.
inline constexpr double filling_bytes_per_sample = 20;

/// Replaces each NaN with smooth ground that meets the known heights in both height and slope. Known heights,
/// of which there must be one, are left exactly as they are.
void fill_voids(Grid<float>& heights, const Context& context);

}  // namespace tafoni::io
