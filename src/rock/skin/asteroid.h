// What sets an asteroid apart from a stone.
#pragma once

#include "rock/dice.h"
#include "rock/skin/samples.h"

#include <vector>

namespace tafoni::rock {

/// A long body is two or three that have settled together. A round one has spun up a ridge at its equator.
class Lobes {
public:
    Lobes(double amount, const glm::dvec3& stretch, Dice dice);

    void apply(const Vectors& rays, Channel& nearness) const;

private:
    struct Ball {
        glm::vec3 centre;
        float radius;
    };

    std::vector<Ball> balls_;
    float waist_;
    float ridge_;
};

/// Rimmed bowls whose count grows with the square of their smallness, the younger cutting into the older.
class Craters {
public:
    Craters() = default;
    /// `places` lie on the surface, in random order.
    Craters(double density, const Vectors& places, Dice dice);

    void apply(Samples& samples) const;

private:
    std::vector<Crater> craters_;
};

}  // namespace tafoni::rock
