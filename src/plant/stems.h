// Stems: the wood of a skeleton as smooth, unbranched chains of rings, from which any level of detail is cut.
#pragma once

#include <tafoni/asset/scene.h>

#include "plant/sway.h"

namespace tafoni::plant {

/// A cross-section of a stem.
struct Ring {
    glm::dvec3 centre = {0, 0, 0};
    double radius = 0;
    glm::vec2 wind = {0, 0};
    double buttressing = 0;  ///< The depth of the hollows between a trunk's roots, over its radius.
    /// How far the surface would move without this ring, in metres. It is infinite at a stem's ends.
    double importance = INFINITY;
};

struct Stem {
    /// From within its parent, or from underground, to a tip of no radius.
    std::vector<Ring> rings;
    double radius = 0;  ///< Apart from its collar or flare.
    bool is_trunk = false;
    /// A radius by which it is kept in a level of detail. A long stem counts as thicker, since without it its
    /// leaves would hang in the air.
    double importance = 0;
};

/// A stem carries on into the thickest child of each joint, and the other children begin stems of their own.
/// The first is a trunk.
std::vector<Stem> stems_of(const Skeleton& skeleton, const Sway& sway, double flare);

/// A prism around the straight, thick part of a trunk.
Mesh trunk_collider(const Stem& trunk);
/// A hull around the whole of a trunk, all of which is in a walker's way once it has fallen.
Mesh log_collider(const Stem& trunk);

}  // namespace tafoni::plant
