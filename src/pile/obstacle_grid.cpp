#include "pile/obstacle_grid.h"

#include "core/vector_math.h"
#include "pile/corner_cubes.h"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cassert>

namespace tafoni::pile {
namespace {

/// Exceeds the rounding error of 32-bit floats within a block.
constexpr double float_padding = 1e-4;

constexpr std::size_t typical_items_per_cell = 12;

/// Whether the item's bounding sphere comes within `distance` of `point`.
template <class CellItem>
bool comes_within(const CellItem& item, const glm::vec3& point, double distance) {
    const glm::vec3 offset = item.centre - point;
    const float max_distance = item.radius + static_cast<float>(distance);
    return math::dot(offset, offset) < max_distance * max_distance;
}

}  // namespace

ObstacleGrid::ObstacleGrid(const glm::dvec3& half_sides, double cell_side)
    : half_sides_(half_sides),
      cells_per_length_(1 / cell_side),
      cells_across_(2.0 * half_sides / cell_side + 1.0),
      cells_(cell_index(cells_across_ - 1) + 1) {
    assert(cell_side > 0);
}

glm::ivec3 ObstacleGrid::cell_at(const glm::dvec3& on_lattice) const {
    return glm::clamp(glm::ivec3((on_lattice + half_sides_) * cells_per_length_), glm::ivec3(0),
                      cells_across_ - 1);
}

template <class Visit>
void ObstacleGrid::for_each_cell(const glm::dvec3& low, const glm::dvec3& high, const Visit& visit) {
    const glm::ivec3 first = cell_at(low);
    const glm::ivec3 last = cell_at(high);
    for (int z = first.z; z <= last.z; ++z) {
        for (int y = first.y; y <= last.y; ++y) {
            for (int x = first.x; x <= last.x; ++x) visit(cells_[cell_index({x, y, z})]);
        }
    }
}

const StoneObstacle* ObstacleGrid::add(const StoneObstacle& obstacle) {
    const glm::dvec3 on_lattice = obstacle.centre * lattice_axes();
    // Reject by the bounding sphere first, and then by the exact bounding box.
    if (glm::any(glm::greaterThan(glm::abs(on_lattice) - obstacle.stone->radius, half_sides_)))
        return nullptr;
    glm::dvec3 low = on_lattice;
    glm::dvec3 high = on_lattice;
    for (const Polytope::Corner& corner : obstacle.stone->volume.corners()) {
        const glm::dvec3 point = on_lattice + corner.point * lattice_axes();
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    if (glm::any(glm::greaterThan(glm::max(low, -high), half_sides_))) return nullptr;
    StoredObstacle& stored = obstacles_.emplace_back(StoredObstacle{obstacle});
    const CellItem item = {obstacle.centre, static_cast<float>(obstacle.stone->radius + float_padding),
                           &stored};
    for_each_cell(low - float_padding, high + float_padding, [&](std::vector<CellItem>& cell) {
        if (cell.empty()) cell.reserve(typical_items_per_cell);
        cell.push_back(item);
    });
    return &stored.obstacle;
}

bool ObstacleGrid::is_crowded(const glm::dvec3& point, double distance) const {
    return std::ranges::any_of(cells_[cell_index(cell_at(point * lattice_axes()))],
                               [&](const CellItem& item) {
                                   if (!comes_within(item, point, 0)) return false;
                                   const auto& [stone, centre] = item.stored->obstacle;
                                   return stone->volume.height_of(point - centre) < distance;
                               });
}

StoneObstacles ObstacleGrid::near(const glm::dvec3& centre, double radius) {
    found_.clear();
    ++query_;
    const glm::dvec3 on_lattice = centre * lattice_axes();
    for_each_cell(on_lattice - radius, on_lattice + radius, [&](const std::vector<CellItem>& cell) {
        for (const CellItem& item : cell) {
            if (!comes_within(item, centre, radius) || item.stored->last_query == query_) continue;
            item.stored->last_query = query_;
            found_.push_back(&item.stored->obstacle);
        }
    });
    return found_;
}

}  // namespace tafoni::pile
