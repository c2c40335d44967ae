// Implosion slides solid cells towards the centre plane, along X, then Y, then Z. No cell leaves its octant,
// and what an octant becomes depends only on the rule that grew it, so a genome has just four shapes to work
// out.
#pragma once

#include "geometry/moments.h"
#include "rock/skeleton/genome.h"

namespace tafoni::rock {

/// The axiom and five rewrites give twice this many cells a side.
inline constexpr int octant_side = 32;

/// An imploded octant, with the centre of the whole at its origin.
struct Heap {
    /// How many cells reach along X in the row at y + z * octant_side.
    alignas(32) std::array<std::uint8_t, octant_side * octant_side> lengths;
    Moments moments;
    glm::ivec3 reach;
};

/// Of an octant whose cell in the axiom names `rule`.
Heap implode(const Genome& genome, int rule);

/// -1 or 1 along each axis: the side on which a block's cell lies.
inline glm::dvec3 sides_of(int cell) {
    return glm::dvec3(glm::ivec3(cell & 1, cell >> 1 & 1, cell >> 2) * 2 - 1);
}

}  // namespace tafoni::rock
