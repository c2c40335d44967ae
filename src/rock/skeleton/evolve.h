#pragma once

#include "rock/dice.h"
#include "rock/skeleton/genome.h"

namespace tafoni::rock {

/// What a skeleton should be like.
struct Goal {
    /// The principal axes, longest first, as shares of the longest.
    glm::dvec3 axes = {1, 1, 1};
    double chunkiness = 0.5;
    double roundness = 0.5;
    bool implode = true;
};

/// 0 for a genome that meets the goal.
double misfit(const Genome& genome, const Goal& goal);

Genome random_genome(Dice& dice);

struct Evolved {
    Genome genome;
    int evaluations = 0;
};

Evolved evolve(const Goal& goal, const Random& random);

}  // namespace tafoni::rock
