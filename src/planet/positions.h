// Turns an icosphere's heights into vertex positions with SIMD. The sphere is stored as ten congruent
// *sheets* (rhombi of two icosahedron faces), so the directions of sheet 0 are computed once and rotated for
// the others.
#pragma once

#include <tafoni/core/context.h>

#include <glm/vec3.hpp>

#include <span>

namespace tafoni::planet {

/// Sets `direction * (radius + height)` for each vertex of a level but the poles, with the same bits as
/// scalar code would give.
void place_vertices(int level, double radius, std::span<const float> heights, std::span<glm::vec3> positions,
                    const Context& context);

}  // namespace tafoni::planet
