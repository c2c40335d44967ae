// The voxel grid of a rock's rough shape, stored as one bit per cell. It is grown from a genome, which is an
// L-system: an axiom and four rules, each a block of 2 x 2 x 2 symbols. Symbol 0 is empty, and any other
// names the rule that replaces it.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/random.h>

#include "geometry/moments.h"
#include "rock/skeleton/genome.h"

namespace tafoni::rock {

/// 64 cells a side, with each row along X in one 64-bit word. As a solid, the grid is centred on the origin
/// and has cells of side 1.
class Voxels {
public:
    static constexpr int side = 64;

    /// Rewrites the axiom five times. If `imploded`, then slides the solid cells towards the centre along
    /// each axis in turn, which closes the gaps.
    Voxels(const Genome& genome, bool imploded);

    /// Bit x is set if cell (x, y, z) is solid. Rows outside the grid are empty.
    [[nodiscard]] std::uint64_t row(int y, int z) const {
        // `n & -side` is 0 exactly when 0 <= n < side.
        return ((y | z) & -side) == 0 ? rows_[y + z * side] : 0;
    }
    [[nodiscard]] bool is_solid(const glm::ivec3& cell) const {
        return (cell.x & -side) == 0 && (row(cell.y, cell.z) >> cell.x & 1) != 0;
    }
    /// The number of solid cells.
    [[nodiscard]] std::size_t count() const;
    [[nodiscard]] Moments moments() const;

    /// One pass of erosion. Each exposed face removes its cell with the probability given for the face's
    /// axis.
    void erode(const glm::dvec3& probabilities, const Random& random);

    /// The centres of about `max_count` solid cells, chosen evenly.
    [[nodiscard]] std::vector<glm::dvec3> samples(std::size_t max_count) const;

    /// The faces between solid and empty cells.
    [[nodiscard]] Mesh mesh() const;

private:
    /// The solid cells of a row whose neighbour along `axis`, on the side `sign`, is empty.
    [[nodiscard]] std::uint64_t exposed(int y, int z, int axis, int sign) const;

    std::vector<std::uint64_t> rows_;  ///< Indexed y + z * side.
};

}  // namespace tafoni::rock
