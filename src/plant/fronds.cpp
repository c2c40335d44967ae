// The growth forms whose sprays are whole fronds or tufts: palms and ferns, and grasses and reeds.
#include "core/math.h"
#include "plant/skeleton.h"

#include <cmath>

namespace tafoni::plant {
namespace {

/// The elevation of the youngest frond, in degrees.
constexpr double youngest_rise = 78;

/// A palm's trunk, which leans at the foot and curves back towards upright. Returns its top joint.
int add_palm_trunk(Skeleton& skeleton, const Habit& habit, RandomStream& random) {
    constexpr int segments = 16;
    const double azimuth = random.between(0, 2 * math::pi);
    const double lean = 0.55 * habit.shape.crookedness * random.between(0.3, 1);
    int joint = skeleton.add_joint({0, 0, 0}, no_joint, habit.trunk_radius());
    for (int segment = 1; segment <= segments; ++segment) {
        const double t = static_cast<double>(segment) / segments;
        const glm::dvec3 direction = direction_from(azimuth, math::pi / 2 - lean * (1 - t * t));
        // The bases of the fronds swell the top.
        const double thickness = 1 - 0.3 * t + 0.5 * math::smoothstep(0.9, 1.0, t);
        joint =
            skeleton.add_joint(skeleton.joints[joint].position + direction * (habit.height_at(0) / segments),
                               joint, habit.trunk_radius() * thickness);
    }
    skeleton.add_joint(skeleton.joints[joint].position + upwards * (5 * habit.trunk_radius()), joint,
                       0.3 * habit.trunk_radius());
    return joint;
}

int frond_count(const Habit& habit, RandomStream& random) {
    return std::max(static_cast<int>(habit.shape.stems * habit.leafiness * random.between(0.85, 1.15)), 3);
}

}  // namespace

Skeleton grow_rosette(const Habit& habit, RandomStream& random) {
    Skeleton skeleton;
    const int top = habit.shape.crown_base > 0 ? add_palm_trunk(skeleton, habit, random) : no_joint;
    const glm::dvec3 centre = top == no_joint ? glm::dvec3(0) : skeleton.joints[top].position;
    const int count = frond_count(habit, random);
    for (int i = 0; i < count; ++i) {
        // Fronds open upright in the middle, and sink as they age.
        const double age = (i + 0.5) / count;
        const double azimuth = i * golden_angle + random.between(-0.2, 0.2);
        const double elevation =
            math::radians(math::mix(youngest_rise, habit.shape.branch_angle, age) + random.between(-6, 6));
        const glm::dvec3 direction = direction_from(azimuth, elevation);
        const glm::dvec3 facing = random.tilted(direction_from(azimuth, elevation + math::pi / 2), 0.3);
        const double length = 1.15 * habit.crown_radius() * math::mix(0.75, 1.0, std::min(3 * age, 1.0));
        // No frond arches past hanging straight down.
        const double bend = std::min(2.2 * habit.shape.droop * random.between(0.75, 1.2), elevation + 1.4);
        const bool is_withered = age > 0.93;
        skeleton.sprays.push_back(
            {top, centre, direction, perpendicular_to(direction, facing), length * random.between(0.88, 1.1),
             bend, is_withered ? spray_variants - 1 : static_cast<int>(random.below(spray_variants - 1))});
    }
    return skeleton;
}

Skeleton grow_tussock(const Habit& habit, RandomStream& random) {
    Skeleton skeleton;
    const int count = frond_count(habit, random);
    for (int i = 0; i < count; ++i) {
        // The outer tufts are shorter, and lean out further.
        const double out = std::sqrt((i + 0.5) / count);
        const double azimuth = i * golden_angle + random.between(-0.4, 0.4);
        const double elevation =
            math::radians(math::mix(90.0, habit.shape.branch_angle, out * random.between(0.6, 1.2)));
        const glm::dvec3 direction = direction_from(azimuth, elevation);
        const glm::dvec3 facing = random.tilted(direction_from(azimuth, elevation + math::pi / 2), 0.8);
        const double length = habit.height * math::mix(1.0, 0.72, out) * random.between(0.85, 1.12);
        // They start underground, so that no card's edge shows on uneven ground.
        const glm::dvec3 base =
            direction_from(azimuth, 0) * (0.5 * out * habit.crown_radius()) - upwards * (0.06 * length);
        skeleton.sprays.push_back({no_joint, base, direction, perpendicular_to(direction, facing), length,
                                   1.6 * habit.shape.droop * out * random.between(0.5, 1.3),
                                   static_cast<int>(random.below(spray_variants))});
    }
    return skeleton;
}

}  // namespace tafoni::plant
