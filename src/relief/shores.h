#pragma once

#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

/// Wets the children of wet nodes wherever their ground lies below the water, which draws the shore anew at
/// each level. Lakes and rivers stay in one piece, and the sea may gain islands. Sets the surface of every
/// node.
void inherit_water(const Level& level, const Land& parent, Land& child);

}  // namespace tafoni::relief
