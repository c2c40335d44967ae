#pragma once

#include <tafoni/core/context.h>

#include "pile/region.h"

namespace tafoni::pile {

/// A rock, as far as a collider cares.
struct Lump {
    /// In metres.
    glm::dvec3 centre;
    double radius;
    /// In tile space, and about `origin`.
    const Polytope* volume;
    glm::dvec3 origin;
};

/// Convex hulls of groups of the rocks, about `origin`. A group is halved while its hull bridges a hollow of
/// the region. `scale` leads from tile space to metres.
std::vector<Mesh> hulls_of(std::vector<Lump> lumps, const Region& region, const glm::dvec3& scale,
                           const glm::dvec3& origin, const Context& context);

}  // namespace tafoni::pile
