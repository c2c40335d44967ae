// The border between two stones is always a face of the earlier one, so volumes are convex and never change
// once they are made.
#include "pile/volume.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/shading.h"
#include "platform/per_thread.h"

#include <algorithm>
#include <cassert>

namespace tafoni::pile {
namespace {

using math::mix;

/// Breadth as a fraction of length, and thickness as a fraction of breadth.
constexpr Range candidate_breadths = {0.58, 0.92};
constexpr Range candidate_thicknesses = {0.6, 0.95};
/// A candidate's blend from an ellipsoid (0) to a box (1). This range and the next go from a loose pile to a
/// fitted one, as `StoneSettings::fit` goes from 0 to 1.
constexpr Range squarenesses = {0.42, 0.8};
/// The core is the fraction of a candidate's size that must fit among the other stones. The rest is cut away,
/// which makes the contacts.
constexpr Range core_fractions = {0.68, 0.5};

/// As fractions of a candidate's radius: how far it sinks in one round, and how far it may move in all.
constexpr double sink_step = 0.04;
constexpr double max_settling_move = 0.5;
/// Relaxation passes while a candidate sinks, and after it has sunk.
constexpr int sinking_rounds = 4;
constexpr int centring_rounds = 4;
/// A stone may stick out of its candidate by this factor, since its sides tilt.
constexpr double max_overhang = 1.1;
/// A candidate may shrink or grow to these multiples of its size.
constexpr Range growth_limits = {0.8, 1.15};

/// From roundness 0 to 1: the number of faces of a volume once its corners are cut off, and how far those
/// cuts tilt at random.
constexpr Range target_face_counts = {12, 16.5};
constexpr Range corner_cut_tilts = {0.55, 0.1};
/// At full roundness, a contact stays this fraction of the earlier stone's radius away from its edges.
/// Erosion spares contacts, so one at an edge would leave a knob.
constexpr double contact_edge_margin = 0.075;
/// Random tilts of a box's faces, roughly in radians: that of its four sides, and that of its top and bottom,
/// which goes from a loose pile to a fitted one.
constexpr double side_tilt = 0.3;
constexpr Range bed_tilts = {0.25, 0.06};
/// A volume is at least this thick either side of its centre, as a fraction of its radius.
constexpr double min_stone_thickness = 0.2;
/// Two faces make a contact if they share this much area, as a fraction of the smaller stone's radius
/// squared.
constexpr double min_contact_area = 0.012;
constexpr double coplanar_tolerance = 1e-9;

/// The face of the obstacle that `point` lies farthest in front of, as a plane relative to `point` whose
/// normal points at the obstacle.
Plane separating_plane(const StoneObstacle& obstacle, const glm::dvec3& point) {
    const glm::dvec3 offset = point - obstacle.centre;
    const Plane* best = obstacle.stone->volume.faces().data();
    double height = best->height_of(offset);
    for (const Plane& face : obstacle.stone->volume.faces()) {
        if (face.height_of(offset) > height) height = face.height_of(offset), best = &face;
    }
    return {-best->normal, height};
}

/// A plane that a candidate must stay behind, and how far the candidate's core extends towards it.
struct SettlingConstraint {
    Plane border;
    double extent;
};

/// One relaxation pass: moves `step` back by `fraction` of the core's penetration of each constraint.
void push_clear(glm::dvec3& step, std::span<const SettlingConstraint> constraints, double fraction) {
    for (const auto& [border, extent] : constraints)
        step -= border.normal * (fraction * std::max(border.height_of(step) + extent, 0.0));
}

/// Whether one of the volume's own faces is a separating plane, with all of the obstacle in front of it.
bool is_clear_of(const Polytope& volume, const StoneObstacle& obstacle, const glm::dvec3& centre) {
    const glm::dvec3 offset = obstacle.centre - centre;
    return std::ranges::any_of(volume.faces(), [&](const Plane& face) {
        const double height = face.height_of(offset);
        return height > 0 && height > obstacle.stone->volume.support_along(-face.normal) - coplanar_tolerance;
    });
}

/// The candidate's box about the origin, with each side tilted at random.
std::optional<Polytope> tilted_box(const StoneCandidate& candidate, double min_edge, RandomStream& rng) {
    std::array<Plane, 6> sides;
    for (int side = 0; side < 6; ++side) {
        const glm::dvec3 normal = rng.tilted(candidate.axes[side / 2] * (side % 2 == 0 ? -1.0 : 1.0),
                                             side < 4 ? side_tilt : candidate.bed_tilt);
        sides[side] = {normal, candidate.half_sides[side / 2]};
    }
    return Polytope::box(sides, min_edge);
}

/// Cuts the volume clear of every obstacle. False if a cut fails.
bool cut_borders(Polytope& volume, const StoneCandidate& candidate, StoneObstacles obstacles,
                 double min_edge) {
    auto& planes = per_thread<std::vector<std::pair<Plane, const StoneObstacle*>>, struct Planes>();
    planes.clear();
    for (const StoneObstacle* obstacle : obstacles) {
        const Plane border = separating_plane(*obstacle, candidate.centre);
        if (volume.support_along(border.normal) <= border.offset) continue;
        // Nearest first, which often makes later cuts needless.
        const auto after = std::ranges::find_if(
            planes, [&](const auto& other) { return other.first.offset > border.offset; });
        planes.insert(after, {border, obstacle});
    }
    return std::ranges::all_of(planes, [&](const auto& border) {
        return is_clear_of(volume, *border.second, candidate.centre) ||
               volume.cut_at_least(border.first, min_edge);
    });
}

/// Cuts off the corners that stick farthest out of the candidate's rounded box.
void cut_corners(Polytope& volume, const StoneCandidate& candidate, double roundness, double min_edge,
                 RandomStream& rng) {
    const auto faces =
        static_cast<std::size_t>(mix(target_face_counts.low, target_face_counts.high, roundness));
    for (std::size_t cuts = volume.faces().size(); cuts < faces; ++cuts) {
        // Find the farthest corner, in coordinates where the box is a cube.
        glm::dvec3 outwards(0);
        double max_squared_distance = 0;
        for (const Polytope::Corner& corner : volume.corners()) {
            const glm::dvec3 scaled = corner.point * candidate.axes / candidate.half_sides;
            if (math::dot(scaled, scaled) > max_squared_distance)
                max_squared_distance = math::dot(scaled, scaled), outwards = scaled;
        }
        const glm::dvec3 normal =
            rng.tilted(math::normalize(candidate.axes * (outwards / candidate.half_sides)),
                       mix(corner_cut_tilts.low, corner_cut_tilts.high, roundness));
        volume.cut({normal, candidate.support(normal) * rng.between(0.88, 1.04)}, 4 * min_edge);
    }
}

}  // namespace

StoneCandidate::StoneCandidate(const glm::dvec3& position, double length, const StoneSettings& settings,
                               RandomStream& rng)
    : centre(position),
      bed_tilt(mix(bed_tilts.low, bed_tilts.high, settings.fit)),
      squareness_(mix(squarenesses.low, squarenesses.high, settings.fit) * (1 - 0.8 * settings.roundness)) {
    assert(length > 0);
    const glm::dvec3 up =
        rng.tilted({0, 1, 0}, 0.02 + settings.jumble * (0.6 + 2 * settings.jumble * settings.jumble));
    const glm::dvec3 along = perpendicular_to(up, rng.direction());
    axes = {along, math::cross(up, along), up};
    const double breadth = rng.within(candidate_breadths);
    half_sides = glm::dvec3(1, breadth, breadth * rng.within(candidate_thicknesses)) * (length / 2);
}

double StoneCandidate::support(const glm::dvec3& direction) const {
    // The support of an ellipsoid is the 2-norm of `parts`, and that of a box is the 1-norm.
    const glm::dvec3 parts = glm::abs(direction * axes) * half_sides;
    return mix(math::length(parts), parts.x + parts.y + parts.z, squareness_);
}

double settling_radius(const StoneCandidate& candidate) {
    return candidate.radius() * (0.6 + max_settling_move);
}

double carving_radius(const StoneCandidate& candidate) {
    return max_overhang * candidate.radius();
}

bool settle(StoneCandidate& candidate, StoneObstacles obstacles, std::span<const Plane> borders,
            const StoneSettings& settings) {
    auto& constraints = per_thread<std::vector<SettlingConstraint>, struct Constraints>();
    constraints.clear();
    // The core shrinks as `fit` rises. When the stones are all of nearly one size (`smallest` is near 1), no
    // small ones fill the gaps, so the fit is raised towards 1.1 to give as many contacts.
    const double core_fraction = mix(core_fractions.low, core_fractions.high,
                                     mix(settings.fit, 1.1, settings.smallest * settings.smallest));
    const double radius = candidate.radius();
    const auto add_constraint = [&](const Plane& border, double fraction) {
        if (border.offset < settling_radius(candidate))
            constraints.push_back({border, fraction * candidate.support(border.normal)});
    };
    for (const StoneObstacle* obstacle : obstacles)
        add_constraint(separating_plane(*obstacle, candidate.centre), core_fraction);
    for (const Plane& plane : borders) add_constraint(plane.translated(-candidate.centre), max_overhang);

    // Sink while pushing clear of the constraints, and then relax without sinking.
    glm::dvec3 step(0);
    for (int round = 0; round < sinking_rounds; ++round) {
        step.y -= sink_step * radius;
        push_clear(step, constraints, 1);
    }
    for (int round = 0; round < centring_rounds; ++round) push_clear(step, constraints, 0.5);

    // Grow, or shrink, until the first constraint is touched.
    double growth = growth_limits.high;
    for (const auto& [border, extent] : constraints)
        growth = std::min(growth, -border.height_of(step) / extent);
    if (growth < growth_limits.low || math::length(step) > max_settling_move * radius) return false;
    candidate.centre += step;
    candidate.half_sides *= growth;
    return true;
}

std::optional<ConvexStone> carve(const StoneCandidate& candidate, StoneObstacles obstacles,
                                 const StoneSettings& settings, RandomStream& rng) {
    const double min_edge = min_edge_fraction * candidate.radius();
    std::optional<Polytope> box = tilted_box(candidate, min_edge, rng);
    if (!box || !cut_borders(*box, candidate, obstacles, min_edge)) return std::nullopt;
    Polytope& volume = *box;
    cut_corners(volume, candidate, settings.roundness, min_edge, rng);
    if (volume.triangles() > least_pile_triangles || volume.radius() > carving_radius(candidate))
        return std::nullopt;
    const glm::dvec3 centroid = volume.moments().centre();
    volume.move(-centroid);
    const double radius = volume.radius();
    if (-volume.height_of({0, 0, 0}) < min_stone_thickness * radius) return std::nullopt;
    return ConvexStone{candidate.centre + centroid, radius, std::move(volume), candidate.axes[2], rng.bits()};
}

std::optional<StoneContact> contact_between(const ConvexStone& stone, const StoneObstacle& obstacle,
                                            const StoneSettings& settings) {
    const Polytope& other = obstacle.stone->volume;
    const glm::dvec3 offset = obstacle.centre - stone.centre;
    // Find a face that was cut along one of the obstacle's faces, and clip it to that face.
    for (std::size_t face = 0; face < stone.volume.faces().size(); ++face) {
        const Plane& own = stone.volume.faces()[face];
        const double height = own.height_of(offset);
        const auto is_same = [&](const Plane& theirs) {
            return std::abs(theirs.offset - height) < coplanar_tolerance && theirs.normal == -own.normal;
        };
        if (height <= 0 || std::ranges::none_of(other.faces(), is_same)) continue;
        Polygon shared = stone.volume.polygon(face);
        for (glm::dvec3& point : shared) point -= offset;
        const double margin = contact_edge_margin * settings.roundness * obstacle.stone->radius;
        for (const Plane& side : other.faces()) {
            if (!is_same(side)) clip(shared, {side.normal, side.offset - margin});
        }
        const AreaCentroid patch = area_centroid_of(shared);
        const double radius = std::min(stone.radius, obstacle.stone->radius);
        if (patch.area > min_contact_area * radius * radius)
            return StoneContact{patch.centre + offset, own.normal};
    }
    return std::nullopt;
}

}  // namespace tafoni::pile
