// Cutting the stones at a pile's edge to its faces and its ground.
#pragma once

#include "pile/region.h"
#include "pile/stone.h"

#include <optional>

namespace tafoni::pile {

/// What is left of a stone, about that stone's centre.
struct Remnant {
    Polytope volume;
    /// Where it touches the ground, if it does.
    std::optional<Contact> footing;
    /// Whether anything was taken.
    bool is_cut = false;
    /// Of the whole stone's volume.
    double share = 1;
    glm::dvec3 centroid = {0, 0, 0};
};

/// A stone in its place in tile space.
struct Placed {
    const Stone& stone;
    glm::dvec3 centre;
};

/// How stones are cut where they leave the region.
struct Dressing {
    /// How far they may stick out, in lengths of the largest.
    double allowance;
    /// How far a cut leans from the region's face. Without it a wall looks sawn.
    double lean;
    /// A remnant is at least this thick either side of its centroid, as a share of its stone's radius.
    double least_stoutness;
};

/// For dressed faces, and for rough ones. There, only boulders are cut: whole ones would stand far proud of
/// the pile, or leave craters if they were left out.
inline constexpr Dressing fine_dressing = {0, 0.11, 0.07};
inline constexpr Dressing rough_dressing = {0.3, 0.4, 0.24};

/// None if nothing worth keeping is left. Without a dressing, only the ground cuts.
std::optional<Remnant> trimmed(const Placed& placed, const Region& region, const Dressing* dressing,
                               const Masonry& masonry);

}  // namespace tafoni::pile
