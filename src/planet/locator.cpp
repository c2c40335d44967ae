#include "planet/locator.h"

#include "planet/directions.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace tafoni::planet {

Locator::Triangle::Triangle(const Corner& a, const Corner& b, const Corner& c)
    : corners{a, b, c},
      edges(glm::cross(b.direction, c.direction), glm::cross(c.direction, a.direction),
            glm::cross(a.direction, b.direction)) {}

bool Locator::Triangle::surely_holds(const glm::dvec3& direction) const {
    // Nearer to an edge than this, rounding might lead a new descent into the neighbour.
    constexpr double margin = 1e-6;
    const glm::dvec3 shares = weights(direction);
    return std::min({shares.x, shares.y, shares.z}) > margin * std::abs(shares.x + shares.y + shares.z);
}

Locator::Triangle Locator::Triangle::child_towards(const glm::dvec3& direction) const {
    std::array<Corner, 3> middles{};
    for (int k = 0; k < 3; ++k) {
        const Corner& next = corners[(k + 1) % 3];
        middles[k] = {glm::normalize(corners[k].direction + next.direction), (corners[k].at + next.at) / 2.0};
    }
    for (int k = 0; k < 3; ++k) {
        const Corner& before = middles[(k + 2) % 3];
        if (glm::dot(direction, glm::cross(middles[k].direction, before.direction)) > 0)
            return {corners[k], middles[k], before};
    }
    return {middles[0], middles[1], middles[2]};
}

// Subdividing a triangle of angle t further is linear to within t^2 / 16 of its edge, so each step of the
// descent is worth three levels.
Locator::Locator(int level) : depth_((level + 6) / 3) {
    trail_.reserve(depth_ + 1);
}

void Locator::find(const glm::dvec3& direction, Location& found) {
    if (trail_.empty() || !trail_.back().surely_holds(direction)) descend(direction);
    const Triangle& triangle = trail_.back();
    const auto& [a, b, c] = triangle.corners;
    const glm::dvec3 weights = triangle.weights(direction);
    const glm::dvec2 offset =
        ((b.at - a.at) * weights.y + (c.at - a.at) * weights.z) / (weights.x + weights.y + weights.z);
    found = last_;
    found.at = glm::clamp(a.at + offset, 0.0, 1.0);
}

void Locator::descend(const glm::dvec3& direction) {
    while (!trail_.empty() && !trail_.back().surely_holds(direction)) trail_.pop_back();
    if (trail_.empty()) start_from_face(direction);
    while (trail_.size() <= depth_) trail_.push_back(trail_.back().child_towards(direction));

    const Triangle& triangle = trail_.back();
    const auto& [a, b, c] = triangle.corners;
    const glm::dvec3 normal = glm::cross(b.direction - a.direction, c.direction - a.direction);
    const glm::dvec3 towards_b = glm::cross(normal, a.direction - c.direction) / glm::dot(normal, normal);
    const glm::dvec3 towards_c = glm::cross(normal, b.direction - a.direction) / glm::dot(normal, normal);
    for (int axis = 0; axis < 2; ++axis)
        last_.gradients[axis] = towards_b * (b.at - a.at)[axis] + towards_c * (c.at - a.at)[axis];
}

/// The face whose middle is nearest holds the direction.
void Locator::start_from_face(const glm::dvec3& direction) {
    double nearest = 0;
    int wing = 1;
    for (int face = 0; face < 2 * planet_sheets; ++face) {
        const auto& corners = corners_of(face / 2);
        const double nearness = glm::dot(direction, corners[0] + corners[3] + corners[1 + face % 2]);
        if (nearness <= nearest) continue;
        nearest = nearness;
        last_.sheet = face / 2;
        wing = 1 + face % 2;
    }
    const auto corner = [&](int index) {
        return Corner{corners_of(last_.sheet)[index], {index & 1, index >> 1}};
    };
    trail_.push_back(wing == 1 ? Triangle(corner(0), corner(1), corner(3))
                               : Triangle(corner(0), corner(3), corner(2)));
}

}  // namespace tafoni::planet
