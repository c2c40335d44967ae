#pragma once

#include "relief/land.h"
#include "relief/level.h"

#include <optional>

namespace tafoni::relief {

/// The parents needed all round those of a child region.
inline constexpr int skeleton_margin = 4;

/// Redraws each step of the parent's skeleton as a path of children whose surface never rises. Channels are
/// first smoothed and jostled within their cells, so they wind at every scale and owe nothing to the lattice.
/// The child's water must have been inherited. If it is one of several charts, `own` is the children that it
/// owns.
void redraw_skeleton(const Level& level, const Land& parent, Land& child,
                     const std::optional<Region>& own = {});

}  // namespace tafoni::relief
