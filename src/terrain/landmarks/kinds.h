// The kinds of landmark. Each plans its form from the user's parameters, in which `points` holds any `path`.
// A planner may throw `PlanningError`.
#pragma once

#include "terrain/landmarks/base_ground.h"
#include "terrain/landmarks/hill_eroder.h"

namespace tafoni::terrain {

/// Each `..._bounds` holds all the ground that the landmark may change, however it is planned.
Rectangle pad_bounds(const Landmark& pad);
SharedForm plan_pad(const Landmark& pad, const BaseGround& base_ground);
/// Settles the water and soil that pads which are not `natural` have blended over, once all are laid.
void settle_blend(Spot& spot);

Rectangle road_bounds(const Landmark& road);
SharedForm plan_road(const Landmark& road, const BaseGround& base_ground);

Rectangle river_bounds(const Landmark& river);
SharedForm plan_river(const Landmark& river, const BaseGround& base_ground);

Rectangle lake_bounds(const Landmark& lake);
SharedForm plan_lake(const Landmark& lake, const BaseGround& base_ground);

/// A hill is a `raise` or a `volcano`.
Rectangle hill_bounds(const Landmark& hill);
SharedForm plan_hill(const Landmark& hill, const BaseGround& base_ground,
                     std::shared_ptr<const HillEroder> eroder);

}  // namespace tafoni::terrain
