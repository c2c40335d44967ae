#include "plant/sway.h"

#include "core/math.h"

namespace tafoni::plant {
namespace {

/// Limbs that point different ways are out of step.
double phase_towards(const glm::dvec3& direction) {
    return glm::fract(3.7 * direction.x + 5.3 * direction.z + 16);
}

}  // namespace

Sway::Sway(const Skeleton& skeleton) : limbs_(skeleton.joints.size()) {
    const std::vector<int> leaders = leading_children(skeleton.joints);
    for (int i = 0; i < std::ssize(limbs_); ++i) {
        const auto& [position, parent, radius] = skeleton.joints[i];
        if (parent == no_joint) continue;
        const Limb& before = limbs_[parent];
        if (before.distance == 0 && leaders[parent] == i) continue;
        limbs_[i] = {before.distance + math::distance(position, skeleton.joints[parent].position),
                     before.distance == 0 ? phase_towards(skeleton.heading(i)) : before.phase};
        farthest_ = std::max(farthest_, limbs_[i].distance);
    }
    for (const Spray& spray : skeleton.sprays)
        farthest_ =
            std::max(farthest_, spray.length + (spray.joint == no_joint ? 0 : limbs_[spray.joint].distance));
}

glm::vec2 Sway::of_spray(const Spray& spray, double t) const {
    const Limb limb = spray.joint == no_joint ? Limb{} : limbs_[spray.joint];
    return weights(
        {limb.distance + t * spray.length, limb.distance == 0 ? phase_towards(spray.direction) : limb.phase});
}

}  // namespace tafoni::plant
