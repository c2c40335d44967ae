#pragma once

#include "pile/volume.h"

#include <deque>

namespace tafoni::pile {

/// The stones in and round a block, by where they are.
class ObstacleGrid {
public:
    /// It holds the stones that come within `half_sides` of the block's middle along the lattice's axes.
    ObstacleGrid(const glm::dvec3& half_sides, double cell);

    /// Returns the grid's own copy, or null if it lies too far out to matter.
    const Obstacle* add(const Obstacle& obstacle);

    /// Whether a stone comes within about `distance`. It may miss one in the next cell.
    [[nodiscard]] bool is_crowded(const glm::dvec3& point, double distance) const;

    /// All that meet this sphere, and some that only come near. It holds until the next call.
    Obstacles near(const glm::dvec3& centre, double radius);

private:
    struct Entry {
        Obstacle obstacle;
        /// The last question that it answered.
        std::uint32_t question = 0;
    };

    /// A sphere beside its entry, so that most are passed over without a look at the stone.
    struct Mention {
        glm::vec3 centre;
        float radius;
        Entry* entry;
    };

    [[nodiscard]] glm::ivec3 cell_at(const glm::dvec3& on_lattice) const;
    [[nodiscard]] std::size_t number_of(const glm::ivec3& cell) const {
        return cell.x + cells_across_.x * (cell.y + static_cast<std::size_t>(cells_across_.y) * cell.z);
    }
    template <class Visit>
    void for_each_cell(const glm::dvec3& low, const glm::dvec3& high, const Visit& visit);

    glm::dvec3 half_sides_;
    double cells_per_length_;
    glm::ivec3 cells_across_;
    std::vector<std::vector<Mention>> cells_;
    std::deque<Entry> entries_;
    std::vector<const Obstacle*> found_;
    std::uint32_t question_ = 0;
};

}  // namespace tafoni::pile
