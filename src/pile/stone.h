// Tiles and their stones live in tile space: the world, scaled so that the largest dart is 1 long, and
// stretched upwards until stones are no flatter than lumps.
#pragma once

#include <tafoni/pile/params.h>

#include "geometry/polytope.h"

#include <vector>

namespace tafoni::pile {

/// No edge is shorter than this share of its stone's radius, so that 32-bit floats keep its ends apart.
inline constexpr double least_edge_share = 0.004;

/// What the stones of a pile are like. In this module, "the largest stone" and "the smallest" mean their
/// darts.
struct Masonry {
    /// `stones` must be settled.
    explicit Masonry(const PileStones& stones);

    /// From tile space to metres.
    glm::dvec3 scale;
    /// The length of the smallest stones.
    double smallest;
    double jumble;
    double fit;
    double roundness;
    double erosion;
};

/// Where a stone touches something, from the stone's centre.
struct Contact {
    glm::dvec3 point;
    /// Out of the stone.
    glm::dvec3 normal;
};

/// A rock before erosion.
struct Stone {
    /// The centroid of its volume, from the middle of its block.
    glm::dvec3 centre;
    double radius = 0;
    /// About `centre`.
    Polytope volume;
    /// Square to its bedding.
    glm::dvec3 up;
    /// Seeds all that is left to chance about it.
    std::uint64_t id = 0;
};

}  // namespace tafoni::pile
