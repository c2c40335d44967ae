#pragma once

#include "output/plan.h"

#include <vector>

namespace tafoni {

/// Throws if a file would replace an input, a hand-written recipe or another of `files`, or if something is
/// in the way of its path.
void check_paths(const Recipe& recipe, const std::vector<PlannedFile>& files);

}  // namespace tafoni
