// The growth form of spruces and firs: a whorl of branches for each year of one straight leader. As in Weber
// and Penn (1995), a branch's length and angle follow from where it stands on the trunk.
#include "core/math.h"
#include "plant/skeleton.h"

#include <cmath>

namespace tafoni::plant {
namespace {

constexpr int max_whorls = 60;
constexpr int max_branches_in_whorl = 9;
constexpr int max_branch_segments = 14;
/// The elevation of the youngest branches, in degrees.
constexpr double top_rise = 48;

/// One branch, and what it takes from its whorl.
struct Bough {
    int joint;     ///< Of the trunk.
    double level;  ///< From 0 at the crown's base to 1 at its top.
    double azimuth;
    double length;
};

class WhorledTree {
public:
    WhorledTree(const Habit& habit, RandomStream& random) : habit_(habit), random_(random) {}

    Skeleton grow() {
        const double step = std::max(0.42 * habit_.spray_length, habit_.height / max_whorls);
        add_trunk(skeleton_, habit_.height, step, habit_.shape.crookedness, random_);
        const int tip = static_cast<int>(skeleton_.joints.size()) - 1;
        for (int joint = 1; joint < tip; ++joint) add_whorl(joint);
        for (const double azimuth : {0.0, 1.05, 2.1})
            add_spray(tip - 1, upwards, direction_from(azimuth, 0), 1.3 * habit_.height / tip, 0);
        thicken(skeleton_, habit_.trunk_radius());
        return std::move(skeleton_);
    }

private:
    void add_whorl(int joint) {
        const double height = skeleton_.joints[joint].position.y;
        const double level = (height - habit_.height_at(0)) / habit_.crown_depth();
        const int count = std::min(habit_.shape.stems, max_branches_in_whorl);
        const double vigour = 1 + habit_.shape.clumping * random_.between(-0.3, 0.15);
        for (int i = 0; i < count; ++i) {
            const double azimuth =
                joint * golden_angle + 2 * math::pi * (i + random_.between(-0.3, 0.3)) / count;
            if (level < 0) {
                if (height > 0.07 * habit_.height && random_.bernoulli(0.4)) add_stub(joint, azimuth);
                continue;
            }
            const double own_vigour = vigour * (1 + habit_.shape.clumping * random_.between(-0.4, 0.25));
            add_bough(
                {joint, level, azimuth, habit_.radius_at(level) * own_vigour + 0.25 * habit_.spray_length});
        }
    }

    /// What is left of a branch that died in the shade.
    void add_stub(int joint, double azimuth) {
        const double length = habit_.crown_radius() * random_.between(0.05, 0.25);
        glm::dvec3 direction = direction_from(azimuth, -0.1);
        for (int segment = 0; segment < 2; ++segment) {
            joint = skeleton_.add_joint(skeleton_.joints[joint].position + direction * length, joint);
            direction = random_.tilted(direction - 0.2 * upwards, 0.25);
        }
    }

    /// Old branches leave low, sag under their weight, and turn up again at the tip.
    void add_bough(const Bough& bough) {
        const double spray_length =
            std::min(habit_.spray_length, 0.35 * habit_.spray_length + 0.42 * bough.length);
        const double wood_length = std::max(bough.length - 0.75 * spray_length, 0.1 * spray_length);
        const double wanted_segments = wood_length * habit_.leafiness / (0.36 * spray_length);
        const int segments =
            std::clamp(static_cast<int>(std::lround(wanted_segments)), 1, max_branch_segments);
        const double start = math::radians(
            math::mix(habit_.shape.branch_angle, top_rise, bough.level * bough.level * bough.level) +
            random_.between(-7, 7));
        const double sagging = habit_.shape.droop * std::min(bough.length / habit_.crown_radius(), 1.0);
        int joint = bough.joint;
        for (int segment = 1; segment <= segments; ++segment) {
            const double t = static_cast<double>(segment) / segments;
            glm::dvec3 direction =
                random_.tilted(direction_from(bough.azimuth, start + sagging * t * (3.2 * t - 2.5)), 0.08);
            glm::dvec3 position = skeleton_.joints[joint].position + direction * (wood_length / segments);
            position.y = std::max(position.y, 0.5 * spray_length);
            joint = skeleton_.add_joint(position, joint);
            if (segment == segments) add_spray(joint, direction, upwards, spray_length, -0.25);
            // The oldest part of a long branch has lost its needles.
            if (t * wood_length > 0.22 * bough.length - 0.3 * spray_length)
                add_branchlets(joint, direction, spray_length, sagging);
        }
    }

    /// A flat spray to each side, and one that hangs below.
    void add_branchlets(int joint, const glm::dvec3& along, double length, double sagging) {
        const glm::dvec3 across = math::normalize(math::cross(along, upwards));
        for (const double side : {-1.0, 1.0}) {
            const glm::dvec3 direction = along + across * (0.95 * side) - upwards * (0.75 * sagging);
            add_spray(joint, random_.tilted(math::normalize(direction), 0.2), upwards + across * (0.5 * side),
                      0.85 * length, 0.5);
        }
        const bool has_room_below = skeleton_.joints[joint].position.y > length;
        if (!has_room_below || !random_.bernoulli(0.25 + sagging)) return;
        // Compilers evaluate arguments in different orders, so a call may hold only one draw.
        const glm::dvec3 facing = random_.tilted(across, 0.9);
        add_spray(joint, random_.tilted(math::normalize(0.7 * along - upwards), 0.25), facing, 0.75 * length,
                  0.1);
    }

    void add_spray(int joint, const glm::dvec3& direction, const glm::dvec3& facing, double length,
                   double bend) {
        skeleton_.sprays.push_back(
            {joint, skeleton_.joints[joint].position, direction,
             perpendicular_to(direction, random_.tilted(math::normalize(facing), 0.35)),
             length * random_.between(0.85, 1.15), bend, static_cast<int>(random_.below(spray_variants))});
    }

    const Habit& habit_;
    RandomStream& random_;
    Skeleton skeleton_;
};

}  // namespace

Skeleton grow_whorled(const Habit& habit, RandomStream& random) {
    return WhorledTree(habit, random).grow();
}

}  // namespace tafoni::plant
