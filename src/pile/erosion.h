#pragma once

#include "pile/stone.h"

namespace tafoni::pile {

/// Wears a volume down while it has at most `triangles`. The result is convex, lies within the volume, and
/// still has every contact on its surface. Fewer triangles stop the same wear earlier.
Polytope eroded(const Polytope& fresh, std::span<const Contact> contacts, double erosion, int triangles,
                const Random& random);

}  // namespace tafoni::pile
