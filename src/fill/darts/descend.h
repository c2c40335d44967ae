#pragma once

#include "fill/darts/judge.h"

namespace tafoni::fill {

/// Hands `judge`, which has entered `block`, each leaf and dart of it that is not plainly inside an obstacle.
void descend(std::size_t block, Judge& judge);

}  // namespace tafoni::fill
