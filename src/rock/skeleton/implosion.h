// Implosion compacts the porous 64³ voxels that a rock's genome grows, by sliding solid cells towards the
// centre plane along X, then Y, then Z (from SpeedRock: Dart, De Rossi and Togelius, 2011). The genome is an
// L-system: an axiom and four rules, each a block of 2 x 2 x 2 cells, where a cell names the rule that
// replaces it.
//
// Each cell of the axiom grows into one octant of the grid. No voxel leaves its octant, and an octant's
// result depends only on the rule that grew it, so a genome has just four shapes to compute.
#pragma once

#include "geometry/moments.h"
#include "rock/skeleton/genome.h"

namespace tafoni::rock {

/// The axiom and five rewrites give a grid of twice this many cells a side.
inline constexpr int octant_side = 32;

/// An octant after implosion, with the centre of the whole grid at its origin.
struct ImplodedOctant {
    /// The number of solid cells in each row along X, indexed y + z * octant_side. A row is solid from x = 0.
    alignas(32) std::array<std::uint8_t, octant_side * octant_side> lengths;
    Moments moments;  ///< The volume, and its first and second moments, in cells.
    /// The size of the solid cells' bounding box.
    glm::ivec3 extent;
};

/// Grows and implodes an octant whose cell in the axiom names `rule`.
ImplodedOctant implode(const Genome& genome, int rule);

/// -1 or 1 along each axis: the side of a block's centre on which its cell x + 2y + 4z lies.
inline glm::dvec3 octant_signs(int cell) {
    return glm::dvec3(glm::ivec3(cell & 1, cell >> 1 & 1, cell >> 2) * 2 - 1);
}

}  // namespace tafoni::rock
