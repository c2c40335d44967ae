// Convex hulls with a vertex budget, for colliders.
#pragma once

#include <tafoni/asset/scene.h>

#include <span>

namespace tafoni {

/// A closed convex mesh on at most `max_vertices` of the points, chosen so that the rest stick out little. It
/// has the same bounding box as the points. `max_vertices` is at least 12. Throws an Error of kind
/// `bad_value` if the points lie in a plane.
Mesh convex_hull(std::span<const glm::vec3> points, std::size_t max_vertices);

}  // namespace tafoni
