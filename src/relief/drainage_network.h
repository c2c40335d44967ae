// Copies the drainage network from a coarse terrain grid, the *parent*, to one of twice the resolution, the
// *child*, adding meanders. Their nodes are called parents and children too. Each node drains to one
// neighbour, its *receiver*. The network is the channels, the water, and the flow paths that lead down from
// samples of the user's DEM (digital elevation model).
#pragma once

#include "relief/land_grid.h"
#include "relief/level_params.h"

#include <optional>

namespace tafoni::relief {

/// How many parents are read on each side, beyond those that cover the child region.
inline constexpr int network_margin = 4;

/// Redraws each step of the parent's network as a path of children whose surface never rises. Channels are
/// first smoothed and jittered within their cells, so they meander at every scale and do not follow the grid.
/// `inherit_water` must have run on the child.
///
/// A planet is covered by several overlapping grids (*charts*) that meet at *seams*. If the child is one of
/// them, `owned` is the children whose results it supplies.
void refine_network(const LevelParams& level, const LandGrid& parent, LandGrid& child,
                    const std::optional<Region>& owned = {});

}  // namespace tafoni::relief
