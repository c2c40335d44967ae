// The border between two stones is always a face of the earlier, so volumes are convex and never change once
// they are made.
#include "pile/volume.h"

#include "core/math.h"
#include "geometry/shading.h"

#include <algorithm>

namespace tafoni::pile {
namespace {

using math::mix;

/// As shares of its length, and of its breadth.
constexpr Range breadths = {0.58, 0.92};
constexpr Range thicknesses = {0.6, 0.95};
/// These go from a loose pile to a fitted one.
constexpr Range squarenesses = {0.42, 0.8};
/// The share of a blank's size that must fit among the others. The rest is cut away, and leaves contacts.
constexpr Range cores = {0.68, 0.5};

/// As shares of its radius: how far a blank sinks in a round, and how far it may move in all.
constexpr double sinking = 0.04;
constexpr double farthest_move = 0.5;
constexpr int sinking_rounds = 4;
constexpr int centring_rounds = 4;
/// A stone may stick out of its blank by this factor, since its sides lean.
constexpr double overreach = 1.1;
/// A blank may shrink or swell to these shares of its size.
constexpr Range swellings = {0.8, 1.15};

/// From a block to a pebble: the faces that a volume has once its corners are broken off, and how far those
/// lean.
constexpr Range usual_faces = {12, 16.5};
constexpr Range break_leans = {0.55, 0.1};
/// On a pebble, contacts keep this share of its radius from the edges, where they would leave knobs.
constexpr double pebble_margin = 0.075;
/// How far a blank's sides lean from square, and its top and bottom in a loose pile and in a fitted one.
constexpr double end_lean = 0.3;
constexpr Range bed_leans = {0.25, 0.06};
/// A volume is at least this thick either side of its centre, as a share of its radius.
constexpr double least_stoutness = 0.2;
/// Two faces make a contact where they share this much of the square of the smaller radius.
constexpr double least_patch = 0.012;
constexpr double rounding = 1e-9;

/// The face of the obstacle that `point` lies farthest in front of, facing back, and from `point`.
Plane border_with(const Obstacle& obstacle, const glm::dvec3& point) {
    const glm::dvec3 away = point - obstacle.centre;
    const Plane* best = obstacle.stone->volume.faces().data();
    double height = best->height_of(away);
    for (const Plane& face : obstacle.stone->volume.faces()) {
        if (face.height_of(away) > height) height = face.height_of(away), best = &face;
    }
    return {-best->normal, height};
}

/// A border, and how far the core of a blank reaches towards it.
struct Limit {
    Plane border;
    double reach;
};

/// Moves `step` by `share` of what the core sticks through each limit.
void push_clear(glm::dvec3& step, std::span<const Limit> limits, double share) {
    for (const auto& [border, reach] : limits)
        step -= border.normal * (share * std::max(border.height_of(step) + reach, 0.0));
}

/// Whether one of the volume's own faces has all of the obstacle in front of it.
bool is_clear_of(const Polytope& volume, const Obstacle& obstacle, const glm::dvec3& centre) {
    const glm::dvec3 away = obstacle.centre - centre;
    return std::ranges::any_of(volume.faces(), [&](const Plane& face) {
        const double height = face.height_of(away);
        return height > 0 && height > obstacle.stone->volume.reach_along(-face.normal) - rounding;
    });
}

std::optional<Polytope> rough_box(const Blank& blank, double least_edge, rock::Dice& dice) {
    std::array<Plane, 6> sides;
    for (int side = 0; side < 6; ++side) {
        const glm::dvec3 normal = dice.tilted(blank.axes[side / 2] * (side % 2 == 0 ? -1.0 : 1.0),
                                              side < 4 ? end_lean : blank.bed_lean);
        sides[side] = {normal, blank.half_sides[side / 2]};
    }
    return Polytope::box(sides, least_edge);
}

bool cut_borders(Polytope& volume, const Blank& blank, Obstacles obstacles, double least_edge) {
    thread_local std::vector<std::pair<Plane, const Obstacle*>> borders;
    borders.clear();
    for (const Obstacle* obstacle : obstacles) {
        const Plane border = border_with(*obstacle, blank.centre);
        if (volume.reach_along(border.normal) <= border.offset) continue;
        // Nearest first, which often makes later cuts needless.
        const auto after = std::ranges::find_if(
            borders, [&](const auto& other) { return other.first.offset > border.offset; });
        borders.insert(after, {border, obstacle});
    }
    return std::ranges::all_of(borders, [&](const auto& border) {
        return is_clear_of(volume, *border.second, blank.centre) ||
               volume.cut_at_least(border.first, least_edge);
    });
}

/// Takes off the corners that stick farthest out of the blank.
void cut_corners(Polytope& volume, const Blank& blank, double roundness, double least_edge,
                 rock::Dice& dice) {
    const auto faces = static_cast<std::size_t>(mix(usual_faces.low, usual_faces.high, roundness));
    for (std::size_t cuts = volume.faces().size(); cuts < faces; ++cuts) {
        glm::dvec3 outwards;
        double most = 0;
        for (const Polytope::Corner& corner : volume.corners()) {
            const glm::dvec3 slope = corner.point * blank.axes / blank.half_sides;
            if (glm::dot(slope, slope) > most) most = glm::dot(slope, slope), outwards = slope;
        }
        const glm::dvec3 normal = dice.tilted(glm::normalize(blank.axes * (outwards / blank.half_sides)),
                                              mix(break_leans.low, break_leans.high, roundness));
        volume.cut({normal, blank.reach_along(normal) * dice.between(0.88, 1.04)}, 4 * least_edge);
    }
}

}  // namespace

Blank::Blank(const glm::dvec3& middle, double length, const Masonry& masonry, rock::Dice& dice)
    : centre(middle),
      bed_lean(mix(bed_leans.low, bed_leans.high, masonry.fit)),
      squareness_(mix(squarenesses.low, squarenesses.high, masonry.fit) * (1 - 0.8 * masonry.roundness)) {
    const glm::dvec3 up =
        dice.tilted({0, 1, 0}, 0.02 + masonry.jumble * (0.6 + 2 * masonry.jumble * masonry.jumble));
    const glm::dvec3 along = square_to(up, dice.direction());
    axes = {along, glm::cross(up, along), up};
    const double breadth = dice.within(breadths);
    half_sides = glm::dvec3(1, breadth, breadth * dice.within(thicknesses)) * (length / 2);
}

double Blank::reach_along(const glm::dvec3& direction) const {
    const glm::dvec3 parts = glm::abs(direction * axes) * half_sides;
    return mix(glm::length(parts), parts.x + parts.y + parts.z, squareness_);
}

double settling_reach(const Blank& blank) {
    return blank.radius() * (0.6 + farthest_move);
}

double carving_reach(const Blank& blank) {
    return overreach * blank.radius();
}

bool settle(Blank& blank, Obstacles obstacles, std::span<const Plane> fences, const Masonry& masonry) {
    thread_local std::vector<Limit> limits;
    limits.clear();
    // Stones of one size have no smaller ones to wedge them, so they must fit closer to touch as often.
    const double core =
        mix(cores.low, cores.high, mix(masonry.fit, 1.1, masonry.smallest * masonry.smallest));
    const double radius = blank.radius();
    const auto heed = [&](const Plane& border, double share) {
        if (border.offset < settling_reach(blank))
            limits.push_back({border, share * blank.reach_along(border.normal)});
    };
    for (const Obstacle* obstacle : obstacles) heed(border_with(*obstacle, blank.centre), core);
    for (const Plane& fence : fences) heed(fence.moved(-blank.centre), overreach);

    glm::dvec3 step(0);
    for (int round = 0; round < sinking_rounds; ++round) {
        step.y -= sinking * radius;
        push_clear(step, limits, 1);
    }
    for (int round = 0; round < centring_rounds; ++round) push_clear(step, limits, 0.5);

    double swelling = swellings.high;
    for (const auto& [border, reach] : limits) swelling = std::min(swelling, -border.height_of(step) / reach);
    if (swelling < swellings.low || glm::length(step) > farthest_move * radius) return false;
    blank.centre += step;
    blank.half_sides *= swelling;
    return true;
}

std::optional<Stone> carve(const Blank& blank, Obstacles obstacles, const Masonry& masonry,
                           rock::Dice& dice) {
    const double least_edge = least_edge_share * blank.radius();
    std::optional<Polytope> box = rough_box(blank, least_edge, dice);
    if (!box || !cut_borders(*box, blank, obstacles, least_edge)) return std::nullopt;
    Polytope& volume = *box;
    cut_corners(volume, blank, masonry.roundness, least_edge, dice);
    if (volume.triangles() > least_pile_triangles || volume.radius() > carving_reach(blank))
        return std::nullopt;
    const glm::dvec3 centroid = volume.moments().centre();
    volume.move(-centroid);
    const double radius = volume.radius();
    if (-volume.height_of({0, 0, 0}) < least_stoutness * radius) return std::nullopt;
    return Stone{blank.centre + centroid, radius, std::move(volume), blank.axes[2], dice.bits()};
}

std::optional<Contact> contact_between(const Stone& stone, const Obstacle& obstacle, const Masonry& masonry) {
    const Polytope& other = obstacle.stone->volume;
    const glm::dvec3 away = obstacle.centre - stone.centre;
    for (std::size_t face = 0; face < stone.volume.faces().size(); ++face) {
        const Plane& own = stone.volume.faces()[face];
        const double height = own.height_of(away);
        const auto is_same = [&](const Plane& theirs) {
            return std::abs(theirs.offset - height) < rounding && theirs.normal == -own.normal;
        };
        if (height <= 0 || std::ranges::none_of(other.faces(), is_same)) continue;
        Polygon shared = stone.volume.polygon(face);
        for (glm::dvec3& point : shared) point -= away;
        const double margin = pebble_margin * masonry.roundness * obstacle.stone->radius;
        for (const Plane& side : other.faces()) {
            if (!is_same(side)) clip(shared, {side.normal, side.offset - margin});
        }
        const Patch patch = patch_of(shared);
        const double radius = std::min(stone.radius, obstacle.stone->radius);
        if (patch.area > least_patch * radius * radius) return Contact{patch.centre + away, own.normal};
    }
    return std::nullopt;
}

}  // namespace tafoni::pile
