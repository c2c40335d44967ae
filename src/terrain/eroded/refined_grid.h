#pragma once

#include "relief/land.h"
#include "terrain/eroded/style.h"

namespace tafoni::terrain {

/// The ground, runoff and firmness one level below the user's grid: roughened and eroded, with the grid's
/// nodes exact, but not yet drained. `around` is the land at the grid's own level, for what lies beyond its
/// edges. Only `band`, some whole rows of that level's nodes within the grid, is right.
relief::Land refined_grid(const relief::LevelStyle& style, float sea_level, const Grid<float>& heights,
                          const Grid<float>& roughness, const relief::KeptLand& around, const Region& band);

}  // namespace tafoni::terrain
