#include "pile/stone.h"

#include "core/math.h"

namespace tafoni::pile {
namespace {

/// Full flatness leaves a stone this share of its height.
constexpr double flattest = 0.25;

/// A dart with room to swell becomes a stone up to this many times as long, from corner to corner.
constexpr double overgrowth = 1.45;

/// The lengths of the smallest and the largest darts, in metres.
Range dart_lengths(const PileStones& stones) {
    const auto [low, high] = stones.rock_size;
    const double widening = low < high ? 1 : std::sqrt(stones.spread);
    return {low / widening, std::max(high * widening / overgrowth, low / widening)};
}

}  // namespace

Masonry::Masonry(const PileStones& stones)
    : scale(glm::dvec3(1, math::mix(1.0, flattest, stones.flatness.value()), 1) * dart_lengths(stones).high),
      smallest(dart_lengths(stones).low / dart_lengths(stones).high),
      jumble(stones.jumble.value()),
      fit(stones.fit.value()),
      roundness(stones.roundness.value()),
      erosion(stones.erosion.value()) {}

}  // namespace tafoni::pile
