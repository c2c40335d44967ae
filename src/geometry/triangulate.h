#pragma once

#include <tafoni/asset/figure.h>

#include <span>
#include <vector>

namespace tafoni {

/// Covers oriented loops with triangles that turn as an outer loop does, adding no point. Corners are
/// numbered through the loops in order. Each edge of a loop belongs to exactly one triangle, even where loops
/// cross.
std::vector<Triangle> triangulate(std::span<const Loop> loops);

}  // namespace tafoni
