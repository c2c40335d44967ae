// A wall's coping: its top row of slabs, or copes, set on edge across the wall.
#pragma once

#include "pile/shapes.h"

namespace tafoni::pile {

/// A cope, in tile space. Its stone's `centre` is its position in the pile.
struct Cope {
    ConvexStone stone;
    std::vector<StoneContact> contacts;
};

/// Sets copes along the head of the region, which must have one. Each rests on a stone of `layout`, which
/// gains the contact. The links that this adds to `layout` number the copes after its stones.
std::vector<Cope> set_copes(PileLayout& layout, const RegionSolid& region, const StoneTiling& tiling,
                            const StoneSettings& settings, const Random& random, const Context& context);

/// Appends the copes to the layout, each with its own shape. The shapes point into `copes`.
void append_copes(std::span<const Cope> copes, PileLayout& layout, ShapeTable& shapes);

}  // namespace tafoni::pile
