#include "plant/decay.h"

#include "core/math.h"
#include "geometry/meshes.h"

#include <cmath>

namespace tafoni::plant {
namespace {

/// Wood thinner than these fractions of the trunk is likely to have broken off.
constexpr double dead_break_radius = 0.06;
constexpr double fallen_break_radius = 0.2;

/// The skeleton without the wood that `is_lost(joint)` names, nor anything that grew from that.
template <class IsLost>
Skeleton pruned(const Skeleton& whole, const IsLost& is_lost) {
    Skeleton kept;
    std::vector<int> new_index(whole.joints.size(), no_joint);
    for (std::size_t i = 0; i < whole.joints.size(); ++i) {
        const Joint& joint = whole.joints[i];
        const int parent = joint.parent == no_joint ? no_joint : new_index[joint.parent];
        // Each trunk keeps its first segment.
        const bool is_stump = joint.parent == no_joint || whole.joints[joint.parent].parent == no_joint;
        if (is_stump || (parent != no_joint && !is_lost(joint)))
            new_index[i] = kept.add_joint(joint.position, parent, joint.radius);
    }
    for (Spray spray : whole.sprays) {
        if (spray.joint != no_joint && new_index[spray.joint] == no_joint) continue;
        if (spray.joint != no_joint) spray.joint = new_index[spray.joint];
        kept.sprays.push_back(spray);
    }
    return kept;
}

/// Breaks wood at random: surely if it is much thinner than `fraction` of the trunk.
Skeleton broken(const Skeleton& whole, double fraction, RandomStream& random) {
    const double limit = fraction * whole.joints.front().radius;
    return pruned(whole, [&](const Joint& joint) {
        const double weakness = limit / (joint.radius + 1e-9);
        return random.bernoulli(0.25 * weakness * weakness * weakness);
    });
}

/// Lowers each spray by the fraction `amount` of the way to `elevation`, and arches it further.
void wilt(Skeleton& skeleton, double elevation, double amount) {
    for (Spray& spray : skeleton.sprays) {
        const double azimuth = math::atan2(spray.direction.z, spray.direction.x);
        const double lowered =
            math::mix(math::asin(std::clamp(spray.direction.y, -1.0, 1.0)), elevation, amount);
        spray.direction = direction_from(azimuth, lowered);
        spray.normal =
            perpendicular_to(spray.direction, spray.normal + direction_from(azimuth, lowered + math::pi / 2));
        spray.bend = std::min(spray.bend + 0.3, skeleton.joints.empty() ? 1.8 * lowered : lowered + 1.5);
    }
}

/// Turns the plant until the chord of its trunk's thick part is along X, half sunk in the ground.
void lay_down(Skeleton& skeleton) {
    const std::vector<int> leaders = leading_children(skeleton.joints);
    const Joint root = skeleton.joints.front();
    int far_end = leaders.front();
    while (leaders[far_end] != no_joint && skeleton.joints[far_end].radius > 0.45 * root.radius)
        far_end = leaders[far_end];
    const glm::dvec3 along = math::normalize(skeleton.joints[far_end].position - root.position);
    const glm::dvec3 above = perpendicular_to(along, glm::dvec3(-1, 0, 0));
    const glm::dmat3 axes = {along, above, math::cross(along, above)};
    Box bounds;
    for (Joint& joint : skeleton.joints) {
        joint.position = (joint.position - root.position) * axes;
        // Limbs have crumpled under the fall.
        joint.position.y = (joint.position.y > 0 ? 0.6 : 0.05) * joint.position.y + 0.6 * joint.radius;
        bounds.add(joint.position);
    }
    for (Joint& joint : skeleton.joints) joint.position.x -= bounds.centre().x;
}

}  // namespace

Skeleton dead_skeleton(const Skeleton& living, const PlantShape& shape, RandomStream& random) {
    if (!has_twigs(shape)) {
        Skeleton dead = living;
        wilt(dead, dead.joints.empty() ? 0.3 : -1.1, dead.joints.empty() ? 0.3 : 0.75);
        return dead;
    }
    Skeleton dead = broken(living, dead_break_radius, random);
    // Sprays are now bare twigs, and most have gone too.
    std::size_t seen = 0;
    std::erase_if(dead.sprays, [&](const Spray& /*spray*/) { return seen++ % 3 != 0; });
    return dead;
}

Skeleton fallen_skeleton(const Skeleton& living, RandomStream& random) {
    Skeleton fallen = living.joints.empty() ? living : broken(living, fallen_break_radius, random);
    if (fallen.joints.empty()) {
        wilt(fallen, 0.2, 0.85);
        return fallen;
    }
    fallen.sprays.clear();
    lay_down(fallen);
    return fallen;
}

}  // namespace tafoni::plant
