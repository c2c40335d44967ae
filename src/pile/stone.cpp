#include "pile/stone.h"

#include "core/math.h"

namespace tafoni::pile {
namespace {

/// Full flatness leaves a stone this share of its height.
constexpr double flattest = 0.25;

}  // namespace

Range rock_sizes(const PileStones& stones) {
    const auto [low, high] = stones.rock_size;
    if (low < high) return stones.rock_size;
    return {low / std::sqrt(stones.spread), high * std::sqrt(stones.spread)};
}

Masonry::Masonry(const PileStones& stones)
    : scale(glm::dvec3(1, math::mix(1.0, flattest, stones.flatness.value()), 1) * rock_sizes(stones).high),
      smallest(rock_sizes(stones).low / rock_sizes(stones).high),
      tilt(stones.tilt.value()),
      fit(stones.fit.value()),
      roundness(stones.roundness.value()),
      erosion(stones.erosion.value()) {}

}  // namespace tafoni::pile
