#pragma once

#include "fill/layout.h"

namespace tafoni::fill {

/// Fills a line. `filling` has its plan and nothing else.
void place_segments(Filling& filling, const Context& context);

}  // namespace tafoni::fill
