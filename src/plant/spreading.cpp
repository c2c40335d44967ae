// The growth form of broadleaves, pines and shrubs: limbs colonise a crown of leafy masses.
#include "core/math.h"
#include "plant/colonization.h"

#include <cmath>

namespace tafoni::plant {
namespace {

/// The area of all cards over that of the crown's envelope, at a leafiness of 1.
constexpr double cards_per_surface = 3.2;
constexpr Range spreading_spray_counts = {24, 9000};
constexpr double attractors_per_spray = 0.6;
constexpr double max_attractors = 2400;
/// Sprays grow within this many segments of a tip.
constexpr int leafy_segments = 2;

/// A mass of leaves: an ellipsoid that is flatter than it is wide, as boughs are.
struct Lobe {
    glm::dvec3 centre;
    glm::dvec3 radii;
};

/// The point at `level` of the crown's height, and at the fraction `out` of its radius there. Its inset keeps
/// room for a lobe or a spray within the envelope.
glm::dvec3 crown_point(const Habit& habit, double level, double azimuth, double out,
                       const glm::dvec3& inset) {
    const double radius = habit.radius_at(level) * std::max(1 - inset.x / habit.crown_radius(), 0.3);
    const double margin = std::min(inset.y / habit.crown_depth(), 0.4);
    return direction_from(azimuth, 0) * (out * radius) +
           upwards * habit.height_at(math::mix(margin, 1 - margin, level));
}

std::vector<Lobe> crown_lobes(const Habit& habit, RandomStream& random) {
    const double size = std::max(0.27 * habit.crown_radius(), 0.9 * habit.spray_length);
    const int count = std::clamp(static_cast<int>(0.17 * habit.crown_surface() / (size * size)), 5, 80);
    const double flatness = std::min(0.62, 0.22 * habit.crown_depth() / size);
    const double first_azimuth = random.between(0, 2 * math::pi);
    std::vector<Lobe> lobes;
    for (int i = 0; i < count; ++i) {
        const glm::dvec3 radii = glm::dvec3(1, flatness, 1) * (size * random.between(0.7, 1.25));
        // A spiral spreads the lobes evenly. More lie high, where a dome has more surface for its height.
        const double share = (i + random.uniform()) / count;
        const double level = math::mix(share * (2 - share), share, 0.45 + 0.55 * habit.shape.crown_taper);
        const double azimuth = first_azimuth + i * golden_angle + random.between(-0.5, 0.5);
        const double out = i % 5 == 3 ? random.between(0.3, 0.7) : random.between(0.78, 1.14);
        lobes.push_back({crown_point(habit, level, azimuth, out, 0.8 * radii), radii});
    }
    return lobes;
}

/// Points in the lobes, and in the outer shell of the crown, where leaves have light.
std::vector<glm::dvec3> crown_attractors(const Habit& habit, int count, RandomStream& random) {
    const std::vector<Lobe> lobes = crown_lobes(habit, random);
    std::vector<glm::dvec3> points;
    while (std::ssize(points) < count) {
        if (random.bernoulli(habit.shape.clumping * (2 - habit.shape.clumping))) {
            const Lobe& lobe = lobes[random.below(lobes.size())];
            const glm::dvec3 offset = random.direction() * lobe.radii;
            points.push_back(lobe.centre + offset * math::cbrt(random.uniform()));
            continue;
        }
        const glm::dvec3 u = {random.uniform(), random.uniform(), random.uniform()};
        points.push_back(crown_point(habit, u.x, 2 * math::pi * u.y, 1 - 0.75 * u.z * u.z,
                                     glm::dvec3(0.4 * habit.spray_length)));
    }
    return points;
}

/// The wood that there is before the crown is colonised: a trunk, or several stems that fan out.
Skeleton first_wood(const Habit& habit, double step, RandomStream& random) {
    Skeleton skeleton;
    const double length = std::min(habit.shape.leader * habit.height, habit.height - habit.spray_length / 2);
    for (int stem = 0; stem < habit.shape.stems; ++stem) {
        const std::size_t first = skeleton.joints.size();
        add_trunk(skeleton, std::max(length, step), step, habit.shape.crookedness, random);
        if (habit.shape.stems == 1) break;
        const glm::dvec3 outwards = direction_from(stem * golden_angle + random.between(-0.4, 0.4), 0);
        const double spread = std::sqrt((stem + 0.5) / habit.shape.stems);
        for (Joint& joint : std::span(skeleton.joints).subspan(first))
            joint.position +=
                outwards * spread * (2 * habit.trunk_radius() + 0.7 * habit.shape.width * joint.position.y);
    }
    return skeleton;
}

/// For each joint, the segments to the farthest tip beyond it.
std::vector<int> segments_to_tip(const Skeleton& skeleton) {
    std::vector<int> segments(skeleton.joints.size(), 0);
    for (std::size_t i = segments.size(); i-- > 0;) {
        if (const int parent = skeleton.joints[i].parent; parent != no_joint)
            segments[parent] = std::max(segments[parent], segments[i] + 1);
    }
    return segments;
}

/// Lets thin wood sag, more towards its tips.
void sag(Skeleton& skeleton, const Habit& habit, double step) {
    const std::vector<int> to_tip = segments_to_tip(skeleton);
    std::vector<double> drops(to_tip.size(), 0);
    for (std::size_t i = 0; i < drops.size(); ++i) {
        if (skeleton.joints[i].parent == no_joint) continue;
        const double slackness = std::max(1 - to_tip[i] / 5.0, 0.0);
        const double levelness = 1 - std::abs(skeleton.heading(static_cast<int>(i)).y);
        drops[i] = drops[skeleton.joints[i].parent] + habit.shape.droop * step * slackness * levelness;
    }
    for (std::size_t i = 0; i < drops.size(); ++i) {
        double& height = skeleton.joints[i].position.y;
        height -= std::min(drops[i], std::max(height / 2, 0.0));
    }
}

/// A spray turns out to the light, and shows it its face. `spread` is how far it strays from its twig.
Spray twig_spray(const Skeleton& skeleton, const Habit& habit, int joint, double spread,
                 RandomStream& random) {
    const glm::dvec3& base = skeleton.joints[joint].position;
    const glm::dvec3 outwards =
        random.tilted(math::normalize(base - upwards * habit.height_at(0.25) + 1e-9), 0.1);
    const double droop = habit.shape.droop;
    glm::dvec3 direction = random.tilted(skeleton.heading(joint), spread) + 0.5 * outwards;
    // In a flat crown the sprays lie flat too.
    direction.y *= std::min(0.7 * habit.crown_depth() / habit.crown_radius(), 0.8);
    direction = math::normalize(math::normalize(direction + 1e-9) - upwards * (1.7 * droop * droop));
    const glm::dvec3 facing = random.tilted(math::normalize(upwards * (1.01 - droop) + 0.7 * outwards), 0.85);
    const double length = habit.spray_length * random.between(0.8, 1.2);
    // None may reach into the ground.
    if (base.y + direction.y * length < 0.1 * length)
        direction = math::normalize(glm::dvec3(direction.x, 0.3, direction.z));
    return {joint,
            base,
            direction,
            perpendicular_to(direction, facing),
            length,
            random.between(0.1, 0.6),
            static_cast<int>(random.below(spray_variants))};
}

/// Gives each tip a spray, and shares the rest among the young wood.
void add_twig_sprays(Skeleton& skeleton, const Habit& habit, int count, RandomStream& random) {
    const std::vector<int> to_tip = segments_to_tip(skeleton);
    std::vector<int> young;
    for (int joint = 0; joint < std::ssize(to_tip); ++joint) {
        if (to_tip[joint] > leafy_segments || skeleton.joints[joint].parent == no_joint) continue;
        young.push_back(joint);
        if (to_tip[joint] == 0) skeleton.sprays.push_back(twig_spray(skeleton, habit, joint, 0.3, random));
    }
    while (std::ssize(skeleton.sprays) < count) {
        const int joint = young[random.below(young.size())];
        skeleton.sprays.push_back(twig_spray(skeleton, habit, joint, 1.5, random));
    }
}

}  // namespace

Skeleton grow_spreading(const Habit& habit, RandomStream& random) {
    const double cards =
        cards_per_surface * habit.crown_surface() / (habit.spray_length * habit.spray_length);
    const double sprays =
        std::clamp(cards * habit.leafiness, spreading_spray_counts.low, spreading_spray_counts.high);
    const auto attractors = static_cast<int>(std::min(attractors_per_spray * sprays, max_attractors));
    const double step =
        std::max(0.45 * habit.spray_length, std::max(habit.height, habit.crown_radius()) / 60);

    Skeleton skeleton = first_wood(habit, step, random);
    const Colonization rules = {
        .step = step,
        .balancing = std::clamp(math::sin(math::radians(habit.shape.branch_angle)), 0.0, 0.8),
        .wander = 0.1 + 0.55 * habit.shape.crookedness,
        .lowest_bud = 0.85 * std::min(habit.shape.crown_base, habit.shape.leader) * habit.height};
    colonize(skeleton, crown_attractors(habit, attractors, random), rules, random);
    sag(skeleton, habit, step);
    add_twig_sprays(skeleton, habit, static_cast<int>(sprays), random);
    thicken(skeleton, habit.trunk_radius());
    return skeleton;
}

}  // namespace tafoni::plant
