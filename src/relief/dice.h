#pragma once

#include <tafoni/core/random.h>

#include "relief/field.h"

namespace tafoni::relief {

/// A number from -1 to 1 at each node, which depends only on `random` and the node.
Field<float> roll_dice(const Random& random, const Region& region);

}  // namespace tafoni::relief
