// Finds a stable resting pose of a solid on a flat floor.
#pragma once

#include <glm/vec3.hpp>

#include <span>

namespace tafoni {

/// Sets a solid on a floor that lies towards `down`, lets it roll without momentum until it is stable, and
/// returns the floor's direction in the solid's frame. `points` are relative to its centre of mass.
glm::dvec3 resting_direction(std::span<const glm::dvec3> points, glm::dvec3 down);

}  // namespace tafoni
