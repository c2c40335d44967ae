// Groups a pile's stones into shapes for instancing. Stones come from a tiling of space by a finite set of
// blocks, each a group of stones. A shape follows from a stone's convex volume and its contacts, which
// erosion must spare. For a stone that is not trimmed at the pile's boundary, those depend only on the blocks
// round it, so the number of such shapes is bounded, however large the pile.
#pragma once

#include "pile/layout.h"

namespace tafoni::pile {

struct StoneShape {
    const ConvexStone* stone;
    /// The stone after trimming, or null for an untrimmed stone.
    std::shared_ptr<const Remnant> remnant;
    /// The contacts with all of the tiling's stones, whether or not the pile includes them.
    std::vector<StoneContact> contacts;
    /// The index of the first stone of the layout that has this shape.
    std::uint32_t first;

    /// The convex volume before erosion, relative to the untrimmed stone's centre.
    [[nodiscard]] const Polytope& volume() const { return remnant ? remnant->volume : stone->volume; }
    [[nodiscard]] glm::dvec3 centroid() const { return remnant ? remnant->centroid : glm::dvec3(0); }
};

struct ShapeTable {
    std::vector<StoneShape> all;
    /// The index in `all` of the shape of each stone of the layout.
    std::vector<std::uint32_t> indices;
};

/// Finds the shape of every stone in `layout`. Fills the blocks of `tiling` that it needs.
ShapeTable find_shapes(const PileLayout& layout, StoneTiling& tiling, const Context& context);

}  // namespace tafoni::pile
