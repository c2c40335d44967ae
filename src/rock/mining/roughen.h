#pragma once

#include <tafoni/core/random.h>

#include "rock/mining/cap.h"

namespace tafoni::rock {

/// The most that `roughen` moves a point.
double roughness_reach(const Cap& cap, double unevenness);

/// Moves inner points off the plane, but never so that the cap meets one of the `walls`, which are the
/// solid's other faces.
void roughen(Cap& cap, double unevenness, std::span<const Face> walls, const Random& random);

}  // namespace tafoni::rock
