// Hashed noise on the nodes of a grid.
#pragma once

#include <tafoni/core/random.h>

#include "relief/node_field.h"

namespace tafoni::relief {

/// A number from -1 to 1 at each node of the rectangle `region`. It depends only on `random` and the node's
/// coordinates, so overlapping regions agree.
NodeField<float> white_noise(const Random& random, const Region& region);

/// White noise on nodes that are 2^`octaves` apart, smoothly interpolated.
NodeField<float> smooth_noise(const Random& random, int octaves, const Region& region);

}  // namespace tafoni::relief
