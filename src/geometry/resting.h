#pragma once

#include <glm/vec3.hpp>

#include <span>

namespace tafoni {

/// Sets a solid on a floor that lies towards `down`, lets it roll without momentum until it stands, and
/// returns where the floor then lies. `points` are relative to its centre of mass.
glm::dvec3 resting_direction(std::span<const glm::dvec3> points, glm::dvec3 down);

}  // namespace tafoni
