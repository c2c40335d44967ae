// Wind weights, as `Mesh::wind` holds them.
#pragma once

#include "plant/skeleton.h"

namespace tafoni::plant {

/// A trunk does not sway: an engine bends it by height. The rest sways by its distance from the trunk, along
/// the wood.
class Sway {
public:
    explicit Sway(const Skeleton& skeleton);

    [[nodiscard]] glm::vec2 of_joint(int joint) const { return weights(limbs_[joint]); }
    /// At the fraction `t` of the spray's length.
    [[nodiscard]] glm::vec2 of_spray(const Spray& spray, double t) const;

private:
    struct Limb {
        double distance = 0;
        double phase = 0;
    };

    [[nodiscard]] glm::vec2 weights(const Limb& limb) const {
        return {limb.distance / farthest_, limb.phase};
    }

    std::vector<Limb> limbs_;  ///< One for each joint.
    double farthest_ = 1e-9;
};

}  // namespace tafoni::plant
