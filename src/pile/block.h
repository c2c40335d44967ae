// Fills one block of the stone tiling with stones that touch.
//
// The tiling is a cubic lattice, divided into blocks: the spaces round its corners, edges and faces, and the
// interiors of its cubes. Blocks are filled in that order, so a block is *bounded* by the earlier ones at its
// own corners, edges and faces. Blocks of one *kind* have the same stones. A *neighbour* is an index into the
// 3 x 3 x 3 blocks round a block, itself included. Lengths are in units of the largest stone.
#pragma once

#include "pile/corner_cubes.h"
#include "pile/stone.h"

#include <array>

namespace tafoni::pile {

/// A contact between a stone and one that was placed earlier.
struct ContactPair {
    std::uint32_t stone;  ///< The later stone's index in this block.
    /// The earlier stone's index in its own block.
    std::uint32_t earlier;
    StoneContact contact;  ///< Relative to the later stone.
    /// The same contact, relative to the earlier stone.
    StoneContact reverse;
};

/// The stones of one kind of block, largest first.
struct TileBlock {
    std::vector<ConvexStone> stones;
    /// Indexed by the neighbour that holds the earlier stone.
    std::array<std::vector<ContactPair>, neighbour_count> contact_pairs;
    /// For each stone, all of its contacts except those with stones of later blocks.
    std::vector<std::vector<StoneContact>> contacts;
};

/// Indexed by neighbour: the blocks that bound a block, and null for the rest.
using BoundingBlocks = std::array<const TileBlock*, neighbour_count>;

/// Fills the space that the stones of `bounds` have left free.
TileBlock fill_block(BlockKind kind, const BoundingBlocks& bounds, const StoneSettings& settings,
                     const Random& random);

}  // namespace tafoni::pile
