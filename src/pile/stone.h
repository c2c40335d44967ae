// The stones of the infinite tiling from which piles are cut. They are placed by dart throwing, where a dart
// is a random trial position and length for a stone. They live in *tile space*: the world, scaled so that the
// largest dart is 1 long, and stretched vertically so that flat stones become lumps.
#pragma once

#include <tafoni/pile/params.h>

#include "geometry/polytope.h"

#include <vector>

namespace tafoni::pile {

/// No edge is shorter than this fraction of its stone's radius, so that 32-bit floats keep its ends apart.
inline constexpr double min_edge_fraction = 0.004;

/// The user's `PileStones`, converted to tile space. In this module, the lengths of "the largest stone" and
/// "the smallest" are those of their darts.
struct StoneSettings {
    /// Every optional member of `stones` must have a value.
    explicit StoneSettings(const PileStones& stones);

    /// Metres per unit of tile space, along each axis.
    glm::dvec3 scale;
    /// The length of the smallest stone, where the largest is 1.
    double smallest;
    double jumble;     ///< From 0 for lying level to 1 for randomly tilted.
    double fit;        ///< From 0 for loosely tipped to 1 for closely fitted.
    double roundness;  ///< From 0 for blocks to 1 for pebbles.
    double erosion;    ///< From 0 to 1: the wear between contacts.
};

/// A point at which a stone touches something, relative to the stone's centre.
struct StoneContact {
    glm::dvec3 point;
    /// Points out of the stone.
    glm::dvec3 normal;
};

/// A convex rock before erosion.
struct ConvexStone {
    /// The centroid of the volume, relative to the centre of the stone's block (its region of the tiling).
    glm::dvec3 centre;
    double radius = 0;  ///< The bounding radius about `centre`.
    /// The stone's shape, relative to `centre`.
    Polytope volume;
    /// The normal of the stone's bedding (its layers), which is its shortest axis before cutting.
    glm::dvec3 up;
    /// Seeds every later random choice about the stone.
    std::uint64_t id = 0;
};

}  // namespace tafoni::pile
