#include "pile/stone.h"

#include "core/math.h"

#include <cassert>

namespace tafoni::pile {
namespace {

/// Full flatness leaves a stone this fraction of its height.
constexpr double flattest_height = 0.25;

/// A stone grows from its dart to at most this many times the dart's length. The largest dart is shortened by
/// this factor, so that the largest stone has the size that the user asked for.
constexpr double max_stone_growth = 1.45;

/// The lengths of the smallest and the largest darts, in metres.
Range dart_lengths(const PileStones& stones) {
    const auto [low, high] = stones.rock_size;
    // A single size s stands for the range s / sqrt(spread) to s * sqrt(spread).
    const double widening = low < high ? 1 : std::sqrt(stones.spread);
    return {low / widening, std::max(high * widening / max_stone_growth, low / widening)};
}

}  // namespace

StoneSettings::StoneSettings(const PileStones& stones)
    : scale(glm::dvec3(1, math::mix(1.0, flattest_height, stones.flatness.value()), 1) *
            dart_lengths(stones).high),
      smallest(dart_lengths(stones).low / dart_lengths(stones).high),
      jumble(stones.jumble.value()),
      fit(stones.fit.value()),
      roundness(stones.roundness.value()),
      erosion(stones.erosion.value()) {
    assert(smallest > 0 && smallest <= 1);
}

}  // namespace tafoni::pile
