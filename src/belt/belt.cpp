#include <tafoni/belt/belt.h>

#include "core/fail.h"
#include "core/float_mode.h"
#include "core/math.h"
#include "scatter/sow.h"

#include <glm/gtc/quaternion.hpp>

namespace tafoni {
namespace {

using namespace scatter;

constexpr double cubic_kilometre = 1e9;
/// Spins spread evenly over this factor, around the usual one of their size.
constexpr double spin_spread = 9;
constexpr double least_spin = 0.001;

enum Trait { pace, first_turn };

/// Evenly among all turns: a point of the four-dimensional sphere, by Marsaglia's method (1972).
glm::dquat any_turn(const Candidate& candidate) {
    int thrown = first_turn;
    const auto in_disc = [&] {
        glm::dvec2 point(1);
        for (; glm::dot(point, point) >= 1 || point == glm::dvec2(0); thrown += 2)
            point = glm::dvec2(candidate.trait(thrown), candidate.trait(thrown + 1)) * 2.0 - 1.0;
        return point;
    };
    const glm::dvec2 first = in_disc();
    const glm::dvec2 second = glm::normalize(in_disc()) * std::sqrt(1 - glm::dot(first, first));
    return {first.x, first.y, second.x, second.y};
}

/// Smaller ones turn faster, as the square root of their size.
Asteroid asteroid_of(const Candidate& candidate, const BeltParams& params) {
    Asteroid asteroid = {candidate.id, {candidate.position, any_turn(candidate), candidate.radius}};
    if (params.spin == 0) return asteroid;
    const double usual =
        2 * math::pi / params.spin * std::sqrt(params.reference_size / (2 * candidate.radius));
    const double rate = usual * math::pow(spin_spread, candidate.trait(pace) - 0.5);
    asteroid.spin = asteroid.transform.rotation * glm::dvec3(0, rate, 0);
    return asteroid;
}

std::vector<Rank> belt_ranks(const BeltParams& params) {
    validate(params);
    RockModel::check(params.rock, {20}, 0);
    if (params.rock_size.low == params.rock_size.high)
        fail(ErrorKind::bad_value, "rock-size: a size law needs a range. Give one such as {}..{}.",
             params.rock_size.low, 2 * params.rock_size.low);
    if (params.spin > 0 && params.spin < least_spin)
        fail(ErrorKind::bad_value, "spin: {} s is too short for a turn. Give at least {}, or 0 for none.",
             params.spin, least_spin);
    return ranks_of(
        {3, params.rock_size, params.size_slope, params.density / cubic_kilometre, params.reference_size}, 0,
        Random(params.seed).fork("belt"));
}

}  // namespace

Transform Asteroid::at(double seconds) const {
    const StandardFloatMode mode;
    const double rate = glm::length(spin);
    if (rate == 0) return transform;
    const double turns = rate * seconds / (4 * math::pi);
    const double half_angle = 2 * math::pi * (turns - std::floor(turns));
    return {transform.translation,
            glm::dquat(math::cos(half_angle), spin * (math::sin(half_angle) / rate)) * transform.rotation,
            transform.scale};
}

struct Belt::Field {
    BeltParams params;
    std::vector<Rank> ranks;
};

Belt::Belt(const BeltParams& params) {
    const StandardFloatMode mode;
    field_ = std::make_shared<Field>(Field{params, belt_ranks(params)});
}

const BeltParams& Belt::params() const {
    return field_->params;
}

std::vector<Asteroid> Belt::asteroids_in(const glm::dvec3& low, const glm::dvec3& high, Range sizes,
                                         const Context& context) const {
    const StandardFloatMode mode;
    for (int axis = 0; axis < 3; ++axis) {
        if (!(-2 * farthest_asteroid <= low[axis] && low[axis] <= high[axis] &&
              high[axis] <= 2 * farthest_asteroid))
            fail(ErrorKind::bad_value,
                 "A sector cannot run from {} to {} m. Give the lower corner first, within {:g} m of the "
                 "origin.",
                 low[axis], high[axis], farthest_asteroid);
    }
    check_sizes(sizes);
    sizes.low = std::max(sizes.low, params().rock_size.low);
    std::span<const Rank> needed = field_->ranks;
    while (!needed.empty() && 2 * needed.back().largest() < sizes.low)
        needed = needed.first(needed.size() - 1);

    const Space space(3);
    return gather<Asteroid>(plots_of(space, needed, {.box = {low, high}}), context, [&](const Area& plot) {
        Rules anywhere;
        std::vector<Asteroid> asteroids;
        for (const Candidate& kept : sow(space, needed, plot, anywhere)) {
            if (2 * kept.radius >= sizes.low && 2 * kept.radius < sizes.high)
                asteroids.push_back(asteroid_of(kept, params()));
        }
        return asteroids;
    });
}

std::int64_t Belt::shape_of(std::int64_t id) const {
    if (id < 0) fail(ErrorKind::bad_value, "No asteroid has the id {}. Ids are not negative.", id);
    return params().shapes > 0 ? id % params().shapes : id;
}

RockModel Belt::model(std::int64_t id, std::vector<int> triangles, int pixels) const {
    RockKind kind = params().rock;
    kind.shape.pose = RockPose::floating;
    return {kind, params().seed, shape_of(id), std::move(triangles), pixels};
}

double Belt::density_above(double size) const {
    const StandardFloatMode mode;
    double density = 0;
    for (const Rank& rank : field_->ranks)
        density += rank.reachable * share_above(rank, std::max(size, params().rock_size.low) / 2);
    return density;
}

Coverage Belt::coverage() const {
    const StandardFloatMode mode;
    const double least_radius = params().rock_size.low / 2;
    return {coverage_of(field_->ranks, &Rank::asked, 3, least_radius),
            coverage_of(field_->ranks, &Rank::reachable, 3, least_radius)};
}

}  // namespace tafoni
