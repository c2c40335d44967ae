// The growth form of columnar cacti: a thick column, and arms that leave it level and turn up beside it.
#include "core/math.h"
#include "plant/skeleton.h"

#include <cmath>

namespace tafoni::plant {
namespace {

/// A saguaro grows its first arm at about this fraction of its mature height.
constexpr double branching_size = 0.45;
constexpr int max_arms = 8;

/// Ends a column with a hemisphere.
void add_dome(Skeleton& skeleton, int joint) {
    const Joint equator = skeleton.joints[joint];
    const glm::dvec3 axis = skeleton.heading(joint);
    for (const double degrees : {30, 55, 75, 90}) {
        const double angle = math::radians(degrees);
        joint = skeleton.add_joint(equator.position + axis * (equator.radius * math::sin(angle)), joint,
                                   equator.radius * std::max(math::cos(angle), 0.0));
    }
}

/// Columns are fattest a little below the middle, and pinched where a dry year slowed them.
double column_thickness(double t, RandomStream& random) {
    return (0.82 + 0.8 * t - 0.84 * t * t) * random.between(0.97, 1.03);
}

void add_arm(Skeleton& skeleton, const Habit& habit, int joint, double azimuth, RandomStream& random) {
    constexpr int elbow_segments = 6;
    constexpr int upright_segments = 5;
    const double radius = habit.trunk_radius() * random.between(0.66, 0.8);
    const double reach =
        std::max(habit.crown_radius() * random.between(0.75, 1.05), 3 * habit.trunk_radius());
    const double start = math::radians(habit.shape.branch_angle + random.between(-12, 12));
    const double end = math::radians(random.between(84, 90));
    const auto extend = [&](double elevation, double length, double thickness) {
        joint =
            skeleton.add_joint(skeleton.joints[joint].position + direction_from(azimuth, elevation) * length,
                               joint, radius * thickness);
    };
    extend(start, 0.38 * reach, 0.72);
    for (int i = 1; i <= elbow_segments; ++i) {
        const double t = static_cast<double>(i) / elbow_segments;
        extend(math::mix(start, end, t), 0.17 * reach, math::mix(0.85, 1.0, std::min(2 * t, 1.0)));
    }
    const double room = std::max(0.92 * habit.height - skeleton.joints[joint].position.y, radius);
    const double length = room * random.between(0.25, 0.9);
    for (int i = 1; i <= upright_segments; ++i)
        extend(end, length / upright_segments, column_thickness(0.5 + 0.4 * i / upright_segments, random));
    add_dome(skeleton, joint);
}

}  // namespace

Skeleton grow_columnar(const Habit& habit, RandomStream& random) {
    constexpr int segments = 20;
    Skeleton skeleton;
    add_trunk(skeleton, habit.height, habit.height / segments, habit.shape.crookedness, random);
    for (Joint& joint : skeleton.joints)
        joint.radius = habit.trunk_radius() * column_thickness(joint.position.y / habit.height, random);
    add_dome(skeleton, segments);

    const double maturity = math::smoothstep(branching_size, 1.0, habit.growth);
    const int arms = std::min(
        static_cast<int>(std::lround(habit.shape.stems * maturity * random.between(0.55, 1.15))), max_arms);
    const double first_azimuth = random.between(0, 2 * math::pi);
    for (int arm = 0; arm < arms; ++arm) {
        const auto joint =
            static_cast<int>(segments * habit.height_at(random.between(0, 0.3)) / habit.height);
        const double azimuth = first_azimuth + 2 * math::pi * (arm + random.between(-0.15, 0.15)) / arms;
        add_arm(skeleton, habit, std::clamp(joint, 2, segments - 2), azimuth, random);
    }
    return skeleton;
}

}  // namespace tafoni::plant
