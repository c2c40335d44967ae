#include "pile/obstacle_grid.h"

#include "pile/lattice.h"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace tafoni::pile {
namespace {

/// More than 32-bit floats can be out by, in a block.
constexpr double rounding = 1e-4;

constexpr std::size_t usual_mentions = 12;

template <class Mention>
bool comes_within(const Mention& mention, const glm::vec3& point, double distance) {
    const glm::vec3 away = mention.centre - point;
    const float reach = mention.radius + static_cast<float>(distance);
    return glm::dot(away, away) < reach * reach;
}

}  // namespace

ObstacleGrid::ObstacleGrid(const glm::dvec3& half_sides, double cell)
    : half_sides_(half_sides),
      cells_per_length_(1 / cell),
      cells_across_(2.0 * half_sides / cell + 1.0),
      cells_(number_of(cells_across_ - 1) + 1) {}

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
            for (int x = first.x; x <= last.x; ++x) visit(cells_[number_of({x, y, z})]);
        }
    }
}

const Obstacle* ObstacleGrid::add(const Obstacle& obstacle) {
    const glm::dvec3 middle = obstacle.centre * lattice_axes();
    if (glm::any(glm::greaterThan(glm::abs(middle) - obstacle.stone->radius, half_sides_))) return nullptr;
    glm::dvec3 low = middle;
    glm::dvec3 high = middle;
    for (const Polytope::Corner& corner : obstacle.stone->volume.corners()) {
        const glm::dvec3 point = middle + corner.point * lattice_axes();
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    if (glm::any(glm::greaterThan(glm::max(low, -high), half_sides_))) return nullptr;
    Entry& entry = entries_.emplace_back(Entry{obstacle});
    const Mention mention = {obstacle.centre, static_cast<float>(obstacle.stone->radius + rounding), &entry};
    for_each_cell(low - rounding, high + rounding, [&](std::vector<Mention>& cell) {
        if (cell.empty()) cell.reserve(usual_mentions);
        cell.push_back(mention);
    });
    return &entry.obstacle;
}

bool ObstacleGrid::is_crowded(const glm::dvec3& point, double distance) const {
    return std::ranges::any_of(cells_[number_of(cell_at(point * lattice_axes()))],
                               [&](const Mention& mention) {
                                   if (!comes_within(mention, point, 0)) return false;
                                   const auto& [stone, centre] = mention.entry->obstacle;
                                   return stone->volume.height_of(point - centre) < distance;
                               });
}

Obstacles ObstacleGrid::near(const glm::dvec3& centre, double radius) {
    found_.clear();
    ++question_;
    const glm::dvec3 middle = centre * lattice_axes();
    for_each_cell(middle - radius, middle + radius, [&](const std::vector<Mention>& cell) {
        for (const Mention& mention : cell) {
            if (!comes_within(mention, centre, radius) || mention.entry->question == question_) continue;
            mention.entry->question = question_;
            found_.push_back(&mention.entry->obstacle);
        }
    });
    return found_;
}

}  // namespace tafoni::pile
