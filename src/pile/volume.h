// A rock's volume: what is left of its blank when it is cut at the faces of earlier stones.
#pragma once

#include "pile/stone.h"
#include "rock/dice.h"

#include <optional>

namespace tafoni::pile {

/// The rounded box that a stone would be if nothing were in its way.
class Blank {
public:
    Blank(const glm::dvec3& middle, double length, const Masonry& masonry, rock::Dice& dice);

    [[nodiscard]] double reach_along(const glm::dvec3& direction) const;
    /// Of the box.
    [[nodiscard]] double radius() const { return glm::length(half_sides); }

    glm::dvec3 centre;
    /// Longest first, as columns.
    glm::dmat3 axes;
    glm::dvec3 half_sides;
    /// How far its top and bottom may lean from square.
    double bed_lean;

private:
    /// 0 for an ellipsoid, and 1 for a box.
    double squareness_;
};

/// An earlier stone.
struct Obstacle {
    const Stone* stone;
    /// From the middle of the block that is being filled.
    glm::dvec3 centre;
};

using Obstacles = std::span<const Obstacle* const>;

/// How far from its first place a blank can feel anything while it settles.
double settling_reach(const Blank& blank);

/// Lets a blank sink and swell until it is wedged among the obstacles. False if it does not fit.
bool settle(Blank& blank, Obstacles obstacles, std::span<const Plane> fences, const Masonry& masonry);

/// How far from a blank's centre its stone may reach.
double carving_reach(const Blank& blank);

/// None if the stone would be a sliver, or have too many faces. `obstacles` must hold all within that reach.
std::optional<Stone> carve(const Blank& blank, Obstacles obstacles, const Masonry& masonry, rock::Dice& dice);

/// The middle of where their faces meet, if they do.
std::optional<Contact> contact_between(const Stone& stone, const Obstacle& obstacle, const Masonry& masonry);

}  // namespace tafoni::pile
