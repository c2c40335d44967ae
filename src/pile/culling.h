// Finds the rocks of a pile that can be seen from outside it.
#pragma once

#include "pile/region.h"
#include "pile/rock_tracer.h"

namespace tafoni::pile {

/// The indices, in order, of the tracer's rocks from which a sampled ray leaves the pile above the ground.
/// `origin` is the world position of the tracer's origin.
std::vector<std::uint32_t> visible_rocks(const RockTracer& tracer, const RegionSolid& region,
                                         const glm::dvec3& origin, const Context& context);

}  // namespace tafoni::pile
