// A pile's collision shape: an approximate convex decomposition, by recursive splitting of its rocks. The
// pile's region is the solid that its rocks fill, such as a heap, a wall or an arch.
#pragma once

#include <tafoni/core/context.h>

#include "pile/region.h"

namespace tafoni::pile {

/// The data of one rock that the collider needs.
struct ColliderRock {
    /// The bounding sphere, in metres.
    glm::dvec3 centre;
    double radius;
    /// The rock's convex shape, relative to `origin`. It is in tile space, where the largest rock is 1 long.
    const Polytope* volume;
    glm::dvec3 origin;  ///< In metres.
};

/// Convex hulls of groups of the rocks, relative to `origin`. A group is split in two while its hull bridges
/// a concavity of the region. `scale` converts tile space to metres.
std::vector<Mesh> collider_hulls(std::vector<ColliderRock> rocks, const RegionSolid& region,
                                 const glm::dvec3& scale, const glm::dvec3& origin, const Context& context);

}  // namespace tafoni::pile
