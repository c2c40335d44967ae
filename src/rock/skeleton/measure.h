// Computes the moments and bounds of a genome's skeleton without building its voxels, for the genetic
// algorithm's fitness. A genome is an L-system: an axiom and four rules, each a block of 2 x 2 x 2 cells
// whose symbols are 0 for empty or the rule that replaces the cell. The skeleton is the 64³ voxels that it
// grows, one octant from each cell of the axiom.
#pragma once

#include "core/vector_math.h"
#include "geometry/meshes.h"
#include "geometry/moments.h"
#include "rock/skeleton/genome.h"

#include <unordered_map>

namespace tafoni::rock {

/// A skeleton's volume integrals and bounds, in voxels from the centre of the grid.
struct SkeletonMeasures {
    Moments moments;
    /// The bounding box of each octant's solid cells, indexed x + 2y + 4z.
    std::array<Box, 8> octants;

    /// The extents of the union of those boxes, along the columns of a rotation matrix.
    [[nodiscard]] glm::dvec3 extents(const glm::dmat3& directions = glm::dmat3(1)) const;
};

/// Measures full-size skeletons exactly, before erosion. Related genomes share most of their octants, so
/// octants are cached.
class SkeletonMeasurer {
public:
    /// With `imploded`, solid voxels are first slid towards the grid's centre, which closes the gaps.
    explicit SkeletonMeasurer(bool imploded) : imploded_(imploded) {}

    SkeletonMeasures operator()(const Genome& genome);

private:
    struct OctantMeasures {
        Moments moments;
        glm::dvec3 extent;
    };

    const OctantMeasures& octant(const Genome& genome, int rule);

    bool imploded_;
    /// The cache, keyed by a hash of the rules that an octant grows from.
    std::unordered_map<std::uint64_t, OctantMeasures> octants_;
};

inline SkeletonMeasures measure(const Genome& genome, bool imploded) {
    return SkeletonMeasurer(imploded)(genome);
}

}  // namespace tafoni::rock
