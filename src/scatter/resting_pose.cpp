#include "scatter/resting_pose.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/meshes.h"

#include <cassert>

namespace tafoni::scatter {
namespace {

/// A model's base is the vertices in this lowest fraction of its height. A tree's base is thus its trunk.
constexpr double base_fraction = 0.12;

}  // namespace

ContactPoints contact_points_of(const Mesh& mesh, double sink) {
    assert(!mesh.positions.empty());
    const Box bounds = bounds_of(mesh);
    const glm::dvec3 lowest =
        *std::ranges::min_element(mesh.positions, {}, [](const glm::vec3& position) { return position.y; });
    Box base;
    for (const glm::vec3& position : mesh.positions) {
        if (position.y <= bounds.low.y + base_fraction * bounds.size().y) base.add(position);
    }
    const double ground_y = bounds.low.y + sink * bounds.size().y;
    const glm::dvec3 middle = base.centre();
    return {{{0, ground_y, 0},
             {lowest.x, ground_y, lowest.z},
             {base.low.x, ground_y, middle.z},
             {base.high.x, ground_y, middle.z},
             {middle.x, ground_y, base.low.z},
             {middle.x, ground_y, base.high.z}}};
}

glm::dquat rotation_between(const glm::dvec3& from, const glm::dvec3& to) {
    return math::normalize(glm::dquat(1 + math::dot(from, to), math::cross(from, to)));
}

glm::dquat resting_rotation(double lean, double tumble, const glm::dvec3& vertical, const glm::dvec3& normal,
                            const glm::dvec3& u) {
    // A random rotation about Y, without trigonometry. With t = tan(yaw / 4), the quaternion has
    //   cos(yaw / 2) = (1 - t^2) / (1 + t^2),  sin(yaw / 2) = 2t / (1 + t^2).
    // The cubic approximates t = tan(half_turns * pi / 4), so that the yaw is nearly uniform over a full
    // turn.
    const auto yaw = [](double uniform) {
        const double half_turns = 2 * uniform - 1;
        const double t = half_turns * (0.76 + 0.24 * half_turns * half_turns);
        return glm::dquat(1 - t * t, 0, 2 * t, 0) / (1 + t * t);
    };
    // A rotation about X, by the small-angle approximation.
    const glm::dquat tilt = math::normalize(glm::dquat(1, u.z * math::radians(tumble) / 2, 0, 0));
    const glm::dquat random_rotation = yaw(u.x) * tilt * yaw(u.y);

    const glm::dvec3 up = math::normalize(math::mix(vertical, normal, lean));
    // Avoids the singularity of `rotation_between` where `up` points down, as at a planet's south pole.
    const glm::dquat upside_down = {0, 1, 0, 0};
    return math::normalize(
        (up.y >= 0 ? rotation_between({0, 1, 0}, up) : rotation_between({0, -1, 0}, up) * upside_down) *
        random_rotation);
}

}  // namespace tafoni::scatter
