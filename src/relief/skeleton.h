#pragma once

#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

/// The parents needed all round those of a child region.
inline constexpr int skeleton_margin = 4;

/// Redraws each step of the parent's skeleton as a path of children whose surface never rises. Channels are
/// first smoothed and jostled within their cells, so they wind at every scale and owe nothing to the lattice.
/// The child's water must have been inherited.
void redraw_skeleton(const Level& level, const Land& parent, Land& child);

}  // namespace tafoni::relief
