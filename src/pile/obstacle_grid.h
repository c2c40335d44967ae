// A uniform grid for finding the stones already placed (obstacles) near a trial position for a new one.
//
// Stones are placed one block at a time, a block being one region of a tiling on a rotated cubic lattice.
// Positions are relative to the block's centre, in lengths of the largest stone. `point * lattice_axes()`
// rotates a position into the lattice's frame, where it is named `on_lattice`.
#pragma once

#include "pile/volume.h"

#include <deque>

namespace tafoni::pile {

/// Holds the stones in and round one block. Its cells follow the lattice's axes.
class ObstacleGrid {
public:
    /// Covers the box of `half_sides` about the block's centre, with cubic cells of side `cell_side`.
    ObstacleGrid(const glm::dvec3& half_sides, double cell_side);

    /// Returns the grid's own copy of the obstacle, or null if the obstacle lies outside the grid.
    const StoneObstacle* add(const StoneObstacle& obstacle);

    /// Whether a stone comes within about `distance` of `point`. May miss a stone in the next cell.
    [[nodiscard]] bool is_crowded(const glm::dvec3& point, double distance) const;

    /// All obstacles that intersect the sphere, and some that only come near. Valid until the next call.
    StoneObstacles near(const glm::dvec3& centre, double radius);

private:
    struct StoredObstacle {
        StoneObstacle obstacle;
        /// The last query that returned this obstacle, so that no query returns it twice.
        std::uint32_t last_query = 0;
    };

    /// Holds the bounding sphere inline, so that most obstacles are rejected without reading the stone.
    struct CellItem {
        glm::vec3 centre;
        float radius;
        StoredObstacle* stored;
    };

    [[nodiscard]] glm::ivec3 cell_at(const glm::dvec3& on_lattice) const;
    [[nodiscard]] std::size_t cell_index(const glm::ivec3& cell) const {
        return cell.x + cells_across_.x * (cell.y + static_cast<std::size_t>(cells_across_.y) * cell.z);
    }
    /// Visits the cells that a box in the lattice's frame touches.
    template <class Visit>
    void for_each_cell(const glm::dvec3& low, const glm::dvec3& high, const Visit& visit);

    glm::dvec3 half_sides_;
    double cells_per_length_;  ///< One over a cell's side.
    glm::ivec3 cells_across_;
    std::vector<std::vector<CellItem>> cells_;
    std::deque<StoredObstacle> obstacles_;
    std::vector<const StoneObstacle*> found_;  ///< The result of the last call of `near`.
    std::uint32_t query_ = 0;                  ///< Counts the calls of `near`.
};

}  // namespace tafoni::pile
