#pragma once

#include <tafoni/asset/grid.h>

namespace tafoni::io {

/// Replaces each NaN with smooth ground that meets the known heights in both height and slope. Known heights,
/// of which there must be one, are left exactly as they are.
void fill_voids(Grid<float>& heights);

}  // namespace tafoni::io
