#include "plant/stems.h"

#include "core/math.h"
#include "geometry/hull.h"

namespace tafoni::plant {
namespace {

/// Stems thinner than this fraction of the trunk are hidden by leaves, and are not smoothed.
constexpr double smooth_stem_radius = 0.07;
/// How far a trunk goes on underground, in its radii. That keeps it rooted on a slope of 45 degrees.
constexpr double root_depth = 2.6;

constexpr int collider_sides = 8;

/// Towards a corner of a collider's cross-section.
glm::dvec3 side_direction(const glm::dvec3& axis, const glm::dvec3& across, int side) {
    const double angle = 2 * math::pi * side / collider_sides;
    return across * math::cos(angle) + math::cross(axis, across) * math::sin(angle);
}

Ring ring_between(const Ring& from, const Ring& to, double t) {
    return {math::mix(from.centre, to.centre, t), math::mix(from.radius, to.radius, t),
            math::mix(from.wind, to.wind, static_cast<float>(t))};
}

/// The four-point scheme (Dyn, Levin and Gregory, 1987), which keeps the rings that there are, so branches
/// still start on the axis.
void subdivide(std::vector<Ring>& rings) {
    std::vector<Ring> finer = {rings.front()};
    for (std::size_t i = 1; i < rings.size(); ++i) {
        Ring middle = ring_between(rings[i - 1], rings[i], 0.5);
        // Unit directions, so that a short segment beside a long one does not overshoot.
        const auto heading = [&](std::size_t to) {
            return math::normalize(rings[to].centre - rings[to - 1].centre);
        };
        const glm::dvec3 turn =
            heading(std::max<std::size_t>(i - 1, 1)) - heading(std::min(i + 1, rings.size() - 1));
        middle.centre += turn * (math::distance(rings[i - 1].centre, rings[i].centre) / 16);
        finer.insert(finer.end(), {middle, rings[i]});
    }
    rings = std::move(finer);
}

/// Swells a branch where it leaves a parent of this radius.
void add_collar(std::vector<Ring>& rings, double parent_radius) {
    const double own = rings[1].radius;
    const double clear = (parent_radius + 1.5 * own) / math::distance(rings[0].centre, rings[1].centre);
    rings[0].radius = own;
    if (clear < 0.7) rings.insert(rings.begin() + 1, ring_between(rings[0], rings[1], clear));
    rings[0].radius = std::max(std::min(1.7 * own, 0.9 * parent_radius), 0.9 * own);
}

/// Widens a trunk towards the ground, and carries it on below.
void add_flare(std::vector<Ring>& rings, double flare) {
    const Ring foot = rings.front();
    std::vector<Ring> flared = {foot};
    std::size_t next = 1;
    for (const double radii : {0.35, 0.8, 1.4, 2.2, 3.3, 5.0}) {
        const double height = radii * foot.radius;
        while (next + 1 < rings.size() && rings[next].centre.y < height + 0.3 * foot.radius) ++next;
        if (rings[next].centre.y < height + 0.3 * foot.radius) break;
        flared.push_back(ring_between(foot, rings[next], height / rings[next].centre.y));
    }
    for (Ring& ring : flared) {
        const double swelling = flare * math::exp(-ring.centre.y / (1.15 * foot.radius));
        ring.radius *= 1 + swelling;
        ring.buttressing = 0.55 * swelling / (1 + swelling);
    }
    Ring root = flared.front();
    root.centre.y -= root_depth * foot.radius;
    root.radius *= 1 + 0.5 * flare;
    flared.insert(flared.begin(), root);
    flared.insert(flared.end(), rings.begin() + static_cast<std::ptrdiff_t>(next), rings.end());
    rings = std::move(flared);
}

/// Closes a stem with a point, which is blunt where thick wood has broken.
void add_tip(std::vector<Ring>& rings) {
    const Ring last = rings.back();
    const glm::dvec3 step = last.centre - rings[rings.size() - 2].centre;
    if (last.radius > 0.05 * math::length(step))
        rings.push_back({last.centre + math::normalize(step) * (0.6 * last.radius), 0, last.wind});
    rings.back().radius = 0;
}

/// How far the ring's surface lies from that of the cone between two others.
double deviation(const Ring& ring, const Ring& from, const Ring& to) {
    const glm::dvec3 chord = to.centre - from.centre;
    const double t =
        std::clamp(math::dot(ring.centre - from.centre, chord) / (math::dot(chord, chord) + 1e-18), 0.0, 1.0);
    const Ring cone = ring_between(from, to, t);
    // An error in thickness shows on both sides, and changes the silhouette's area, as one in position does
    // not.
    return math::distance(ring.centre, cone.centre) + 5 * std::abs(ring.radius - cone.radius);
}

/// Douglas and Peucker's simplification, run to the end. No ring outranks the one that split its span, so any
/// threshold picks a set that the method would.
void rank_rings(std::span<Ring> rings, double ceiling) {
    if (rings.size() < 3) return;
    std::size_t worst = 1;
    for (std::size_t i = 1; i + 1 < rings.size(); ++i) {
        rings[i].importance = deviation(rings[i], rings.front(), rings.back());
        if (rings[i].importance > rings[worst].importance) worst = i;
    }
    const double importance = rings[worst].importance = std::min(rings[worst].importance, ceiling);
    rank_rings(rings.first(worst + 1), importance);
    rank_rings(rings.subspan(worst), importance);
}

}  // namespace

std::vector<Stem> stems_of(const Skeleton& skeleton, const Sway& sway, double flare) {
    const std::vector<Joint>& joints = skeleton.joints;
    const std::vector<int> leaders = leading_children(joints);
    const auto ring_at = [&](int joint) {
        return Ring{joints[joint].position, joints[joint].radius, sway.of_joint(joint)};
    };
    std::vector<Stem> stems;
    for (int first = 0; first < std::ssize(joints); ++first) {
        const int parent = joints[first].parent;
        if (parent != no_joint && leaders[parent] == first) continue;
        Stem stem = {.radius = joints[first].radius, .is_trunk = parent == no_joint};
        std::vector<Ring>& rings = stem.rings;
        if (!stem.is_trunk) rings.push_back(ring_at(parent));
        for (int joint = first; joint != no_joint; joint = leaders[joint]) rings.push_back(ring_at(joint));
        if (!stem.is_trunk) rings[0].radius = stem.radius;
        if (stem.radius > smooth_stem_radius * joints.front().radius) subdivide(rings);

        if (!stem.is_trunk) {
            add_collar(rings, joints[parent].radius);
        } else if (rings[0].centre.y == 0) {
            add_flare(rings, flare);
        } else {
            // A log shows both its ends.
            std::ranges::reverse(rings);
            rings.back().radius *= 1 + flare / 2;
            add_tip(rings);
            std::ranges::reverse(rings);
        }
        add_tip(rings);
        rank_rings(rings, INFINITY);
        const double length = math::distance(rings.front().centre, rings.back().centre);
        stem.importance = std::max(stem.radius, 0.15 * std::sqrt(stem.radius * length));
        stems.push_back(std::move(stem));
    }
    return stems;
}

Mesh log_collider(const Stem& trunk) {
    constexpr std::size_t max_vertices = 32;
    const glm::dvec3 axis = math::normalize(trunk.rings.back().centre - trunk.rings.front().centre);
    const glm::dvec3 across = perpendicular_to(axis, glm::dvec3(0, 0, 1));
    std::vector<glm::vec3> points;
    for (const Ring& ring : trunk.rings) {
        for (int side = 0; side < collider_sides; ++side)
            points.emplace_back(ring.centre + side_direction(axis, across, side) * ring.radius);
    }
    return convex_hull(points, max_vertices);
}

Mesh trunk_collider(const Stem& trunk) {
    constexpr std::uint32_t sides = collider_sides;
    const std::span<const Ring> rings = trunk.rings;
    const auto straying = [&](std::size_t end) {
        double most = 0;
        for (const Ring& ring : rings.first(end))
            most = std::max(most, deviation({ring.centre}, {rings[0].centre}, {rings[end].centre}));
        return most;
    };
    std::size_t end = 2;
    while (end + 1 < rings.size() && rings[end + 1].radius > 0.4 * trunk.radius &&
           straying(end + 1) < 0.8 * trunk.radius)
        ++end;
    const glm::dvec3 axis = math::normalize(rings[end].centre - rings[0].centre);
    const glm::dvec3 across = perpendicular_to(axis, glm::dvec3(0, 0, 1));
    const double radius = (trunk.radius + straying(end)) / math::cos(math::pi / sides);
    Mesh prism;
    for (std::uint32_t side = 0; side < sides; ++side) {
        const glm::dvec3 out = side_direction(axis, across, static_cast<int>(side)) * radius;
        prism.positions.insert(prism.positions.end(), {rings[0].centre + out, rings[end].centre + out});
        const std::uint32_t low = 2 * side;
        const std::uint32_t next = 2 * ((side + 1) % sides);
        prism.triangles.insert(prism.triangles.end(), {{low, next, next + 1}, {low, next + 1, low + 1}});
        if (side > 0 && next > 0)
            prism.triangles.insert(prism.triangles.end(), {{0, next, low}, {1, low + 1, next + 1}});
    }
    return prism;
}

}  // namespace tafoni::plant
