#pragma once

#include "fill/prototype.h"

namespace tafoni::fill {

/// Unless all are balls, a batch's largest scale is at most this many times its least.
inline constexpr double widest_spread = 1.06;

/// Balls, relative to the core's centre, that stay inside the prototype while it grows about there from a
/// scale of 1 to `widest_spread`. Shrinking alone would not do: a smaller ring can hit what a larger one
/// encircles. The ones that reject the most darts come first.
std::vector<Sphere> probes_of(const Prototype& prototype, int dimensions);

}  // namespace tafoni::fill
