// Cuts the stones at a pile's boundary to the ground, and to the faces of the region (the solid that the pile
// fills). Stones are convex polytopes in tile space, where the largest is 1 long. The region and the ground
// are in metres, and `StoneSettings::scale` converts to those.
#pragma once

#include "pile/region.h"
#include "pile/stone.h"

#include <optional>

namespace tafoni::pile {

/// The part of a stone that is left after trimming, relative to the untrimmed stone's centre.
struct Remnant {
    Polytope volume;
    /// Empty if the stone does not touch the ground.
    std::optional<StoneContact> ground_contact;
    /// Whether anything was cut off.
    bool is_cut = false;
    /// The remaining fraction of the stone's volume.
    double volume_fraction = 1;
    glm::dvec3 centroid = {0, 0, 0};
    /// Where a wall's coping stones rest on the stone.
    std::vector<StoneContact> coping_contacts;
};

/// A stone, and its position in tile space.
struct PlacedStone {
    const ConvexStone& stone;
    glm::dvec3 centre;
};

/// How stones are dressed, which is to say cut where they stick out of the region.
struct Dressing {
    /// How far a stone may stick out, in lengths of the largest stone.
    double allowance;
    /// How far a cut tilts at random from the region's face, roughly in radians. Without a tilt, a wall looks
    /// sawn.
    double tilt;
    /// A remnant is at least this thick either side of its centroid, as a fraction of its stone's radius.
    double min_relative_thickness;
};

/// The settings for faces that are cut flush, and for rough ones. On rough faces only boulders are cut:
/// whole, they would stick far out of the pile, and left out, they would leave craters.
inline constexpr Dressing fine_dressing = {0, 0.11, 0.07};
inline constexpr Dressing rough_dressing = {0.3, 0.4, 0.24};

/// Trims one stone. Empty if too little of it is left. With a null `dressing`, only the ground cuts.
std::optional<Remnant> trim_stone(const PlacedStone& placed, const RegionSolid& region,
                                  const Dressing* dressing, const StoneSettings& settings);

}  // namespace tafoni::pile
