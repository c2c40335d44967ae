// The heights along a road's middle line.
#pragma once

#include "terrain/landmarks/form.h"

namespace tafoni::terrain {

/// Smooth heights that keep the road's grade, meet the pads and roads on its way, clear its water, and
/// balance its cuts against its fills. `bed` has the ground at evenly spaced points. Throws `PlanningError`
/// if the earthworks would be too great.
std::vector<double> road_profile(const Landmark& road, std::span<const Spot> bed);

}  // namespace tafoni::terrain
