#include "fill/darts/batch.h"

#include "core/math.h"

#include <bit>

namespace tafoni::fill {
namespace {

/// A second throw costs more than these spare darts: a share of all, and so many standard deviations.
constexpr double spare_share = 0.04;
constexpr double spare_deviations = 3;

}  // namespace

double Batch::darts() const {
    double sum = 0;
    for (const Share& share : shares) sum += share.darts;
    return sum;
}

Batch make_batch(const Layout& layout, std::size_t first, std::size_t end, std::span<const double> trials,
                 const Random& random) {
    Batch batch = {first, end, random, std::vector<Batch::Share>(trials.size()), 1e300};
    if (trials.size() == 1) {
        batch.shares[0].count = end - first;
    } else {
        for (std::size_t index = first; index < end; ++index)
            ++batch.shares[layout.prototype_of(index)].count;
    }
    for (std::size_t kind = 0; kind < trials.size(); ++kind) {
        Batch::Share& share = batch.shares[kind];
        if (share.count == 0) continue;
        const auto count = static_cast<double>(share.count);
        share.darts = trials[kind] * (count * (1 + spare_share) + spare_deviations * std::sqrt(count));
        share.scales = {layout.scale_of(end - 1, kind), layout.scale_of(first, kind)};
        const Prototype& prototype = layout.prototypes[kind];
        const auto [low, high] = share.scales;
        batch.least_room = std::min(batch.least_room, prototype.core.radius * low + layout.clearance(low));
        batch.most_room =
            std::max(batch.most_room,
                     (prototype.reach + glm::length(prototype.core.centre)) * high + layout.clearance(high));
    }
    return batch;
}

double contact_range(const Layout& layout, const Batch& batch) {
    double range = 0;
    for (std::size_t i = 0; i < batch.shares.size(); ++i) {
        const double scale = batch.shares[i].scales.high;
        range = std::max(range, 2 * (layout.prototypes[i].reach * scale + layout.clearance(scale)));
    }
    return range;
}

Turner::Turner(const Stage& stage, const Random& random)
    : random_(random.fork("turn")),
      flat_(stage.dimensions == 2),
      reach_(math::tan(math::radians(stage.params.rotation) / 4)) {}

// Projected stereographically, the rotations up to an angle fill a ball whose radius is the tangent of a
// quarter of it, with a density of 1 / (1 + r^2) for each of the ball's dimensions.
glm::dquat Turner::turn_of(const Dart& dart) const {
    if (reach_ == 0) return Transform{}.rotation;
    for (std::int64_t attempt = 0;; ++attempt) {
        const std::uint64_t bits =
            random_.bits(std::bit_cast<std::int64_t>(dart.place.x), attempt << 32 | dart.time);
        const auto field = [bits](int i) {
            return (static_cast<double>(bits >> 16 * i & 0xffff) + 0.5) * 0x1p-15 - 1;
        };
        const glm::dvec3 point = reach_ * (flat_ ? glm::dvec3(0, field(0) + field(1) * 0x1p-16, 0)
                                                 : glm::dvec3(field(0), field(1), field(2)));
        const double squared = glm::dot(point, point);
        const double stretch = 1 + squared;
        if (squared > reach_ * reach_ ||
            std::abs(field(3)) * (flat_ ? stretch : stretch * stretch * stretch) > 1)
            continue;
        return {(1 - squared) / stretch, point * (2 / stretch)};
    }
}

}  // namespace tafoni::fill
