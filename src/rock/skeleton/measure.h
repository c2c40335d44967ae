#pragma once

#include "geometry/meshes.h"
#include "geometry/moments.h"
#include "rock/skeleton/genome.h"

#include <unordered_map>

namespace tafoni::rock {

/// In cells, from the middle of the grid.
struct Measures {
    Moments moments;
    /// Round each octant's cells.
    std::array<Box, 8> octants;

    /// Of those boxes, along the columns of a rotation.
    [[nodiscard]] glm::dvec3 extents(const glm::dmat3& directions = glm::dmat3(1)) const;
};

/// Measures full skeletons before erosion, exactly, and without building them. Relatives share most of their
/// octants, so it remembers those.
class Measurer {
public:
    explicit Measurer(bool imploded) : imploded_(imploded) {}

    Measures operator()(const Genome& genome);

private:
    struct Octant {
        Moments moments;
        glm::dvec3 reach;
    };

    const Octant& octant(const Genome& genome, int rule);

    bool imploded_;
    /// By a hash of all that an octant grows from.
    std::unordered_map<std::uint64_t, Octant> octants_;
};

inline Measures measure(const Genome& genome, bool imploded) {
    return Measurer(imploded)(genome);
}

}  // namespace tafoni::rock
