#pragma once

#include "rock/skeleton/skeleton.h"
#include "rock/skin/batch.h"

namespace tafoni::rock {

/// A ball in the body frame that is larger than any rock.
Carving uncut();

/// The cuts that turn `uncut()` into broken stone round the skeleton.
std::vector<Cut> chip(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief,
                      const Random& random);

}  // namespace tafoni::rock
