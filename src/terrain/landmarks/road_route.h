// Finds a road's way between its points.
#pragma once

#include "terrain/landmarks/base_ground.h"

namespace tafoni::terrain {

/// In metres: how far a road stands above the water that it crosses, and its deepest cut or highest fill.
inline constexpr double road_clearance = 1.2;
inline constexpr double deepest_road_earthworks = 30;

/// The height that a road would best have at a spot.
inline double road_bed_height(const Spot& spot) {
    return spot.is_wet() ? spot.water.surface + road_clearance : spot.height;
}

/// The rectangle in which the way between two of a road's points is sought.
Rectangle road_leg_bounds(const glm::dvec2& from, const glm::dvec2& to);

/// The middle line, along which the ground can be followed within the road's grade. Its corners are not yet
/// rounded. Throws `PlanningError` if there is none.
Line road_route(const Landmark& road, const BaseGround& base_ground);

}  // namespace tafoni::terrain
