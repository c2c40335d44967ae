// A genetic algorithm that searches for a genome whose voxel skeleton has a wanted shape. A genome is a 3D
// L-system: five blocks of 2 x 2 x 2 symbols, an axiom and four rewriting rules. The skeleton is the 64³
// voxels that it expands to, which give a rock its rough shape.
#pragma once

#include "core/random_stream.h"
#include "rock/skeleton/genome.h"

namespace tafoni::rock {

/// The shape that a skeleton should have.
struct ShapeGoal {
    /// The principal axes, longest first, as fractions of the longest.
    glm::dvec3 axes = {1, 1, 1};
    double chunkiness = 0.5;  ///< From 0 for notched and hollowed to 1 for solid.
    double roundness = 0.5;   ///< From 0 for cubic to 1 for spherical.
    bool implode = true;      ///< Whether solid voxels slide to the centre before being measured.
};

/// The cost that evolution minimises. It is 0 for a genome that meets the goal.
double misfit(const Genome& genome, const ShapeGoal& goal);

Genome random_genome(RandomStream& rng);

struct EvolutionResult {
    Genome genome;
    /// The number of genomes that were scored.
    int evaluations = 0;
};

EvolutionResult evolve(const ShapeGoal& goal, const Random& random);

}  // namespace tafoni::rock
