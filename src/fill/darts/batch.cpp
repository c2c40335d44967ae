#include "fill/darts/batch.h"

#include "core/math.h"
#include "core/vector_math.h"

#include <bit>
#include <cassert>

namespace tafoni::fill {
namespace {

/// Running out of darts costs more than throwing a few too many. So for n shapes, a batch throws
///
///     trials per shape * (n * (1 + spare_dart_fraction) + spare_dart_deviations * sqrt(n)).
constexpr double spare_dart_fraction = 0.04;
constexpr double spare_dart_deviations = 3;

}  // namespace

double ShapeBatch::darts() const {
    double sum = 0;
    for (const PerPrototype& group : per_prototype) sum += group.darts;
    return sum;
}

ShapeBatch make_batch(const ResolvedPlan& plan, std::size_t first, std::size_t end,
                      std::span<const double> trials, const Random& random) {
    assert(first < end && trials.size() == plan.prototypes.size());
    ShapeBatch batch = {first, end, random, std::vector<ShapeBatch::PerPrototype>(trials.size()),
                        /*min_free_radius=*/1e300};
    if (trials.size() == 1) {
        batch.per_prototype[0].count = end - first;
    } else {
        for (std::size_t index = first; index < end; ++index)
            ++batch.per_prototype[plan.prototype_of(index)].count;
    }
    for (std::size_t prototype_index = 0; prototype_index < trials.size(); ++prototype_index) {
        ShapeBatch::PerPrototype& group = batch.per_prototype[prototype_index];
        if (group.count == 0) continue;
        const auto count = static_cast<double>(group.count);
        group.darts = trials[prototype_index] *
                      (count * (1 + spare_dart_fraction) + spare_dart_deviations * std::sqrt(count));
        group.scales = {plan.scale_of(end - 1, prototype_index), plan.scale_of(first, prototype_index)};
        const Prototype& prototype = plan.prototypes[prototype_index];
        const auto [low, high] = group.scales;
        batch.min_free_radius =
            std::min(batch.min_free_radius, prototype.inscribed.radius * low + plan.clearance(low));
        batch.max_free_radius =
            std::max(batch.max_free_radius,
                     (prototype.bounding_radius + math::length(prototype.inscribed.centre)) * high +
                         plan.clearance(high));
    }
    return batch;
}

double contact_range(const ResolvedPlan& plan, const ShapeBatch& batch) {
    double range = 0;
    for (std::size_t i = 0; i < batch.per_prototype.size(); ++i) {
        const double scale = batch.per_prototype[i].scales.high;
        range = std::max(range, 2 * (plan.prototypes[i].bounding_radius * scale + plan.clearance(scale)));
    }
    return range;
}

RotationSampler::RotationSampler(const FillProblem& problem, const Random& random)
    : random_(random.fork("turn")),
      flat_(problem.dimensions == 2),
      max_radius_(math::tan(math::radians(problem.params.rotation) / 4)) {}

// Samples a point p in the stereographic projection of the unit quaternions, and projects it back. Rotations
// up to an angle fill the ball |p| <= tan(angle / 4), and uniform rotations have the density (1 + |p|^2)^-k,
// where k is 1 for rotations about Y and 3 for any axis. Rejection sampling gives p that density.
glm::dquat RotationSampler::rotation_of(const Dart& dart) const {
    if (max_radius_ == 0) return Transform{}.rotation;
    for (std::int64_t attempt = 0;; ++attempt) {
        const std::uint64_t bits =
            random_.bits(std::bit_cast<std::int64_t>(dart.position.x), attempt << 32 | dart.time);
        // Each 16-bit field of the hash gives a number in (-1, 1). Fields 0 to 2 pick the point, and field 3
        // decides on rejection. In 2D, two fields make one coordinate with 32 bits.
        const auto signed_uniform = [bits](int i) {
            return (static_cast<double>(bits >> 16 * i & 0xffff) + 0.5) * 0x1p-15 - 1;
        };
        const glm::dvec3 point =
            max_radius_ * (flat_ ? glm::dvec3(0, signed_uniform(0) + signed_uniform(1) * 0x1p-16, 0)
                                 : glm::dvec3(signed_uniform(0), signed_uniform(1), signed_uniform(2)));
        const double length_squared = math::dot(point, point);
        const double stretch = 1 + length_squared;
        if (length_squared > max_radius_ * max_radius_ ||
            std::abs(signed_uniform(3)) * (flat_ ? stretch : stretch * stretch * stretch) > 1)
            continue;
        // The inverse stereographic projection.
        return {(1 - length_squared) / stretch, point * (2 / stretch)};
    }
}

}  // namespace tafoni::fill
