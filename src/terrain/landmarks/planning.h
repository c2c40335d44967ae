// Plans a landmark among the others of its world: finds those that it stands on or runs into, and plans it on
// the ground that they leave. `PlacedLandmark` keeps the results.
#pragma once

#include "terrain/landmarks/placed_landmark.h"

namespace tafoni::terrain {

/// The form on only what the anchors stand on, or null if there is none.
SharedForm draft_of(const LandmarkRef& ref);

/// Each throws an Error of kind `bad_value` if the landmark cannot be made.
PlannedForm planned_form(const LandmarkRef& ref);
std::shared_ptr<const Drainage> drainage_of(const LandmarkRef& ref);

}  // namespace tafoni::terrain
