// Makes one stone of a pile at a trial position. A rounded box, the candidate, settles among the earlier
// stones, and is then cut at their faces to give the stone's convex volume.
//
// Lengths are in units of the largest stone, with Y up. Positions are relative to the centre of the block
// (the region of the stone tiling) that is being filled.
#pragma once

#include "core/random_stream.h"
#include "core/vector_math.h"
#include "pile/stone.h"

#include <optional>

namespace tafoni::pile {

/// The rounded box that a stone would be if nothing were in its way.
class StoneCandidate {
public:
    StoneCandidate(const glm::dvec3& position, double length, const StoneSettings& settings,
                   RandomStream& rng);

    /// The support function: how far the rounded box extends from its centre along a unit vector.
    [[nodiscard]] double support(const glm::dvec3& direction) const;
    /// The bounding radius of the box before rounding.
    [[nodiscard]] double radius() const { return math::length(half_sides); }

    glm::dvec3 centre;
    /// The axes of the box, as columns, longest first.
    glm::dmat3 axes;
    glm::dvec3 half_sides;
    /// How far the top and bottom faces may tilt from the box's axes, roughly in radians.
    double bed_tilt;

private:
    /// 0 for an ellipsoid, and 1 for a box.
    double squareness_;
};

/// An earlier stone.
struct StoneObstacle {
    const ConvexStone* stone;
    /// Relative to the centre of the block that is being filled.
    glm::dvec3 centre;
};

using StoneObstacles = std::span<const StoneObstacle* const>;

/// How far from a candidate's starting point an obstacle can affect `settle`.
double settling_radius(const StoneCandidate& candidate);

/// Lets a candidate sink and grow until it is wedged among the obstacles and `borders`. False if it does not
/// fit.
bool settle(StoneCandidate& candidate, StoneObstacles obstacles, std::span<const Plane> borders,
            const StoneSettings& settings);

/// How far from a candidate's centre its stone may extend.
double carving_radius(const StoneCandidate& candidate);

/// Cuts a candidate into a convex stone that overlaps no obstacle. Empty if the stone would be a sliver, or
/// have too many faces. `obstacles` must include every stone within `carving_radius`.
std::optional<ConvexStone> carve(const StoneCandidate& candidate, StoneObstacles obstacles,
                                 const StoneSettings& settings, RandomStream& rng);

/// The centroid of the patch in which faces of the two stones touch, if there is one.
std::optional<StoneContact> contact_between(const ConvexStone& stone, const StoneObstacle& obstacle,
                                            const StoneSettings& settings);

}  // namespace tafoni::pile
