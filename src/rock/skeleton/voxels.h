#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/random.h>

#include "geometry/moments.h"
#include "rock/skeleton/genome.h"

namespace tafoni::rock {

/// 64 cells a side, a row along X to a word. As a solid, it lies about the origin with cells of side 1.
class Voxels {
public:
    static constexpr int side = 64;

    /// The axiom, rewritten five times and then, if asked, imploded.
    Voxels(const Genome& genome, bool imploded);

    /// Empty outside the grid.
    [[nodiscard]] std::uint64_t row(int y, int z) const {
        return ((y | z) & -side) == 0 ? rows_[y + z * side] : 0;
    }
    [[nodiscard]] bool is_solid(const glm::ivec3& cell) const {
        return (cell.x & -side) == 0 && (row(cell.y, cell.z) >> cell.x & 1) != 0;
    }
    [[nodiscard]] std::size_t count() const;
    [[nodiscard]] Moments moments() const;

    /// Removes each cell with `chances` along X, Y and Z for each of its empty neighbours there.
    void erode(const glm::dvec3& chances, const Random& random);

    /// The middles of about `most` solid cells, evenly chosen.
    [[nodiscard]] std::vector<glm::dvec3> samples(std::size_t most) const;

    /// The faces between solid and empty cells.
    [[nodiscard]] Mesh mesh() const;

private:
    /// The row's cells whose neighbour on one side of an axis is empty.
    [[nodiscard]] std::uint64_t exposed(int y, int z, int axis, int sign) const;

    std::vector<std::uint64_t> rows_;
};

}  // namespace tafoni::rock
