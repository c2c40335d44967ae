#include "plant/colonization.h"

#include <cmath>

namespace tafoni::plant {
namespace {

/// An attractor is used up when wood comes within this many steps.
constexpr double kill_steps = 1.15;
constexpr int max_children = 3;
constexpr int max_generations = 120;
/// How much of its parent's direction a segment keeps, when it extends a tip and when it branches off.
constexpr double tip_inertia = 0.9;
constexpr double branch_inertia = 0.35;

struct Attractor {
    glm::dvec3 position;
    int owner = no_joint;  ///< The joint that it pulls.
    double cost = INFINITY;
    bool is_used = false;
};

/// A joint's state during growth.
struct Bud {
    double path = 0;  ///< Metres of wood from the root.
    int children = 0;
    glm::dvec3 pull = {0, 0, 0};  ///< In this generation, the sum of the directions to its attractors.
    glm::dvec3 first_pull = {0, 0, 0};
    int pulls = 0;
};

class Colonizer {
public:
    Colonizer(Skeleton& skeleton, std::span<const glm::dvec3> points, const Colonization& rules)
        : skeleton_(skeleton), rules_(rules), buds_(skeleton.joints.size()) {
        for (std::size_t i = 0; i < buds_.size(); ++i) {
            const auto& [position, parent, radius] = skeleton.joints[i];
            if (parent == no_joint) continue;
            buds_[i].path = buds_[parent].path + math::distance(position, skeleton.joints[parent].position);
            const bool is_too_low = skeleton.joints[parent].position.y < rules.lowest_bud;
            buds_[parent].children += is_too_low ? max_children : 1;
        }
        for (const glm::dvec3& point : points) attractors_.push_back({point});
    }

    /// Adds one segment to each joint that is pulled. False if none is.
    bool grow_generation(RandomStream& random) {
        for (Attractor& attractor : attractors_) choose_owner(attractor);
        std::erase_if(attractors_,
                      [](const Attractor& each) { return each.is_used || each.owner == no_joint; });
        first_new_ = static_cast<int>(buds_.size());
        sum_pulls();
        for (int joint = 0; joint < first_new_; ++joint) {
            if (buds_[joint].pulls > 0) sprout(joint, random);
        }
        return !attractors_.empty();
    }

private:
    /// Only the newest joints can take an attractor over, unless its owner can sprout no more.
    void choose_owner(Attractor& attractor) const {
        const bool is_orphan = attractor.owner == no_joint || buds_[attractor.owner].children >= max_children;
        if (is_orphan) attractor = {attractor.position};
        const double kill_distance = kill_steps * rules_.step;
        for (int joint = is_orphan ? 0 : first_new_; joint < std::ssize(buds_); ++joint) {
            const glm::dvec3 offset = attractor.position - skeleton_.joints[joint].position;
            const double squared = math::dot(offset, offset);
            const double path_cost = rules_.balancing * buds_[joint].path;
            const double reach = attractor.cost - path_cost;
            attractor.is_used = attractor.is_used || squared < kill_distance * kill_distance;
            if (reach <= 0 || squared >= reach * reach || buds_[joint].children >= max_children) continue;
            attractor.owner = joint;
            attractor.cost = std::sqrt(squared) + path_cost;
        }
    }

    void sum_pulls() {
        for (const Attractor& attractor : attractors_) {
            Bud& bud = buds_[attractor.owner];
            const glm::dvec3 towards =
                math::normalize(attractor.position - skeleton_.joints[attractor.owner].position);
            if (bud.pulls++ == 0) bud.first_pull = towards;
            // A side branch heeds only one side. Pulls from all round would cancel, or lead along the stem.
            if (bud.children == 0 || math::dot(towards, bud.first_pull) > 0.4) bud.pull += towards;
        }
    }

    void sprout(int joint, RandomStream& random) {
        const Bud bud = buds_[joint];
        const glm::dvec3 pull = math::length(bud.pull) > 0.1 ? math::normalize(bud.pull) : bud.first_pull;
        const glm::dvec3 aim =
            pull + skeleton_.heading(joint) * (bud.children == 0 ? tip_inertia : branch_inertia);
        const glm::dvec3 direction = random.tilted(math::normalize(aim), rules_.wander);
        skeleton_.add_joint(skeleton_.joints[joint].position + direction * rules_.step, joint);
        buds_[joint] = {bud.path, bud.children + 1};
        buds_.push_back({bud.path + rules_.step});
    }

    Skeleton& skeleton_;
    Colonization rules_;
    std::vector<Bud> buds_;  ///< One for each joint.
    std::vector<Attractor> attractors_;
    int first_new_ = 0;  ///< The first joint of the last generation.
};

}  // namespace

void colonize(Skeleton& skeleton, std::span<const glm::dvec3> attractors, const Colonization& rules,
              RandomStream& random) {
    Colonizer colonizer(skeleton, attractors, rules);
    for (int generation = 0; generation < max_generations; ++generation) {
        if (!colonizer.grow_generation(random)) return;
    }
}

}  // namespace tafoni::plant
