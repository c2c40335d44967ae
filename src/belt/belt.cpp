// An endless asteroid belt. Hard-core sampling (random placement without overlap) scatters bounding spheres
// through 3D space, one size class (a narrow range of diameters) at a time, largest first. Each `Candidate`
// sphere that the sampler accepts becomes an asteroid with a random orientation and spin. Lengths are in
// metres.
#include <tafoni/belt/belt.h>

#include "core/fail.h"
#include "core/math.h"
#include "core/vector_math.h"
#include "platform/float_mode.h"
#include "scatter/hard_core.h"

namespace tafoni {
namespace {

using namespace scatter;

constexpr double cubic_kilometre = 1e9;  ///< In cubic metres.
/// The fastest spin over the slowest, among asteroids of one size. Rates are log-uniform in between.
constexpr double spin_rate_ratio = 9;
constexpr double min_spin_seconds = 0.001;  ///< The shortest period of rotation that a user may give.

/// Indices for `Candidate::uniform`, which gives a candidate's own random numbers. The rotation uses
/// rejection sampling, and so takes every index from `first_rotation_index` on.
enum AsteroidRandomIndex { spin_rate_index, first_rotation_index };

/// A uniformly random rotation: a point on the unit sphere in four dimensions, by Marsaglia's method (1972).
glm::dquat random_rotation(const Candidate& candidate) {
    int next_index = first_rotation_index;
    const auto random_point_in_disc = [&] {
        glm::dvec2 point(1);
        for (; math::dot(point, point) >= 1 || point == glm::dvec2(0); next_index += 2)
            point = glm::dvec2(candidate.uniform(next_index), candidate.uniform(next_index + 1)) * 2.0 - 1.0;
        return point;
    };
    const glm::dvec2 first = random_point_in_disc();
    const glm::dvec2 second =
        math::normalize(random_point_in_disc()) * std::sqrt(1 - math::dot(first, first));
    return {first.x, first.y, second.x, second.y};
}

/// Gives an accepted sphere a random rotation, and a spin about its model's Y axis. `params.spin` is the
/// median seconds per turn at the reference size, so in radians a second
///   median rate = (2 pi / spin) * sqrt(reference_size / diameter).
Asteroid asteroid_of(const Candidate& candidate, const BeltParams& params) {
    Asteroid asteroid = {candidate.id, {candidate.position, random_rotation(candidate), candidate.radius}};
    if (params.spin == 0) return asteroid;
    const double median_rate =
        2 * math::pi / params.spin * std::sqrt(params.reference_size / (2 * candidate.radius));
    const double rate = median_rate * math::pow(spin_rate_ratio, candidate.uniform(spin_rate_index) - 0.5);
    asteroid.spin = asteroid.transform.rotation * glm::dvec3(0, rate, 0);
    return asteroid;
}

/// Validates the parameters, and splits their power law of sizes into size classes, largest first.
std::vector<SizeClass> belt_size_classes(const BeltParams& params) {
    validate(params);
    // Validates only the kind of rock: 20 triangles and no textures are placeholders.
    RockModel::check(params.rock, {20}, 0);
    if (params.rock_size.low == params.rock_size.high)
        fail(ErrorKind::bad_value, "rock-size: a size law needs a range. Give one such as {}..{}.",
             params.rock_size.low, 2 * params.rock_size.low);
    if (params.spin > 0 && params.spin < min_spin_seconds)
        fail(ErrorKind::bad_value, "spin: {} s is too short for a turn. Give at least {}, or 0 for none.",
             params.spin, min_spin_seconds);
    const PowerLaw law = {.dimensions = 3,
                          .diameters = params.rock_size,
                          .exponent = params.size_slope,
                          .density = params.density / cubic_kilometre,
                          .reference_diameter = params.reference_size};
    return make_size_classes(law, /*layer=*/0, Random(params.seed).fork("belt"));
}

}  // namespace

Transform Asteroid::at(double seconds) const {
    const StandardFloatMode mode;
    const double rate = math::length(spin);
    if (rate == 0) return transform;
    // A quaternion holds half the angle, and so repeats every 4 pi radians. Only the fraction of that period
    // is kept.
    const double periods = rate * seconds / (4 * math::pi);
    const double half_angle = 2 * math::pi * (periods - std::floor(periods));
    return {transform.translation,
            glm::dquat(math::cos(half_angle), spin * (math::sin(half_angle) / rate)) * transform.rotation,
            transform.scale};
}

/// The immutable state that copies of a `Belt` share.
struct Belt::Field {
    BeltParams params;
    std::vector<SizeClass> classes;
};

Belt::Belt(const BeltParams& params) {
    const StandardFloatMode mode;
    field_ = std::make_shared<Field>(Field{params, belt_size_classes(params)});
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
    // Smaller classes never affect larger ones, so sampling stops after the last class that the query needs.
    std::span<const SizeClass> needed = field_->classes;
    while (!needed.empty() && 2 * needed.back().max_radius() < sizes.low)
        needed = needed.first(needed.size() - 1);

    const SamplingDomain domain(3);
    return collect_from_chunks<Asteroid>(
        split_into_chunks(domain, needed, {.box = {low, high}}), context, [&](const QueryBox& chunk) {
            CandidateFilter accept_all;
            std::vector<Asteroid> asteroids;
            for (const Candidate& accepted : sample_hard_core(domain, needed, chunk, accept_all)) {
                if (2 * accepted.radius >= sizes.low && 2 * accepted.radius < sizes.high)
                    asteroids.push_back(asteroid_of(accepted, params()));
            }
            return asteroids;
        });
}

/// Asteroids share `shapes` different meshes. If `shapes` is 0, each has its own.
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
    for (const SizeClass& size_class : field_->classes)
        density += size_class.expected_density *
                   fraction_above(size_class, std::max(size, params().rock_size.low) / 2);
    return density;
}

/// The fraction of space that the bounding spheres fill: as requested, and as predicted to fit.
Coverage Belt::coverage() const {
    const StandardFloatMode mode;
    const double min_radius = params().rock_size.low / 2;
    return {coverage_of(field_->classes, &SizeClass::target_density, 3, min_radius),
            coverage_of(field_->classes, &SizeClass::expected_density, 3, min_radius)};
}

}  // namespace tafoni
