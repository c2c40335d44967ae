// Triangulates polygons with holes.
#pragma once

#include <tafoni/asset/figure.h>

#include <span>
#include <vector>

namespace tafoni {

/// Triangulates a polygon whose outer loops have positive area and whose holes have negative area. The
/// triangles wind as an outer loop does, and add no point. Their indices count the corners through the loops
/// in order. Each edge of a loop belongs to exactly one triangle, even where loops cross.
std::vector<Triangle> triangulate(std::span<const Loop> loops);

}  // namespace tafoni
