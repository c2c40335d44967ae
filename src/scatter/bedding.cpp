#include "scatter/bedding.h"

#include "core/math.h"
#include "geometry/meshes.h"

namespace tafoni::scatter {
namespace {

/// What lies in this share of a model's height is its base. A tree's is its trunk.
constexpr double base_share = 0.12;

}  // namespace

Feet feet_of(const Mesh& mesh, double sink) {
    const Box whole = bounds_of(mesh);
    const glm::dvec3 lowest =
        *std::ranges::min_element(mesh.positions, {}, [](const glm::vec3& position) { return position.y; });
    Box base;
    for (const glm::vec3& position : mesh.positions) {
        if (position.y <= whole.low.y + base_share * whole.size().y) base.add(position);
    }
    const double level = whole.low.y + sink * whole.size().y;
    const glm::dvec3 middle = base.centre();
    return {{{0, level, 0},
             {lowest.x, level, lowest.z},
             {base.low.x, level, middle.z},
             {base.high.x, level, middle.z},
             {middle.x, level, base.low.z},
             {middle.x, level, base.high.z}}};
}

glm::dquat turn_between(const glm::dvec3& from, const glm::dvec3& to) {
    return glm::normalize(glm::dquat(1 + glm::dot(from, to), glm::cross(from, to)));
}

glm::dquat resting_turn(const ScatterLook& look, const glm::dvec3& vertical, const glm::dvec3& normal,
                        const glm::dvec3& chances) {
    // (1 - t^2, 2t) goes half round a circle as t runs from -1 to 1, and nearly evenly with this t. So no
    // sine is needed.
    const auto spun = [](double chance) {
        const double angle = 2 * chance - 1;
        const double t = angle * (0.76 + 0.24 * angle * angle);
        return glm::dquat(1 - t * t, 0, 2 * t, 0) / (1 + t * t);
    };
    const glm::dquat tip = glm::normalize(glm::dquat(1, chances.z * math::radians(look.tumble) / 2, 0, 0));
    const glm::dquat own = spun(chances.x) * tip * spun(chances.y);

    const glm::dvec3 up = glm::normalize(math::mix(vertical, normal, look.lean));
    const glm::dquat overturned = {0, 1, 0, 0};
    return glm::normalize(
        (up.y >= 0 ? turn_between({0, 1, 0}, up) : turn_between({0, -1, 0}, up) * overturned) * own);
}

}  // namespace tafoni::scatter
