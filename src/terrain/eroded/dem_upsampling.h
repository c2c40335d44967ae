// Doubles the resolution of a DEM (the user's elevation grid), adding eroded detail between its nodes. The
// DEM's node (x, z) becomes node (2x, 2z).
#pragma once

#include "relief/land_grid.h"
#include "terrain/eroded/level_styles.h"

namespace tafoni::terrain {

/// Returns the ground, runoff (flow accumulation) and firmness (the multiplier on finer detail) at twice the
/// DEM's resolution. The ground is roughened and eroded, with the DEM's `heights` exact, but may still have
/// depressions. `roughness` is the firmness at each DEM node. `around` is the terrain at the DEM's own
/// resolution, and supplies the nodes beyond the DEM's edges. The result is valid only in `band`, which is a
/// run of whole rows of the upsampled DEM.
relief::LandGrid upsample_dem(const relief::LevelStyle& style, float sea_level, const Grid<float>& heights,
                              const Grid<float>& roughness, const relief::CachedLand& around,
                              const Region& band);

}  // namespace tafoni::terrain
