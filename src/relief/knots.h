// Where each channel passes through its parent's block of 2 x 2 children. Blocks take the child after the
// parent's own and the one before by turns, so that cells do not drift.
#pragma once

#include "relief/land.h"
#include "relief/level.h"

namespace tafoni::relief {

/// 1 if a block takes the children before its parent's own.
constexpr int lean(const Level& level) {
    return level.depth & 1;
}

/// A child's cell runs from this shift to one more.
constexpr float least_shift(const Level& level) {
    return lean(level) == 1 ? -1.0F / 3 : -2.0F / 3;
}

/// For each parent.
struct Knots {
    /// In children, from the block's north-west child.
    Field<float> x;
    Field<float> z;
    /// The child that holds it, counted row by row.
    Field<std::uint8_t> child;
    /// The largest area that a member of the skeleton brings it, but for lakes.
    Field<float> inflow;
};

/// Smooths each channel and jostles it sideways. Pins, water and hillsides keep to their own child.
Knots tie_knots(const Level& level, const Land& parent);

}  // namespace tafoni::relief
