// Erosion of a convex stone that preserves its contacts (Peytavie and others, 2009), done with cutting
// planes. A contact is a point at which the stone touches another stone or the ground.
#pragma once

#include "pile/stone.h"

namespace tafoni::pile {

/// Cuts the uneroded volume `uneroded` for as long as its surface fits in `triangles`. `erosion` goes from 0
/// for only chipped to 1 for a pebble. The result is convex, lies within `uneroded`, and still has every
/// contact on its surface. A smaller budget stops the same sequence of cuts earlier.
Polytope eroded(const Polytope& uneroded, std::span<const StoneContact> contacts, double erosion,
                int triangles, const Random& random);

}  // namespace tafoni::pile
