#pragma once

#include "pile/lattice.h"
#include "pile/stone.h"

#include <array>

namespace tafoni::pile {

/// A contact of a stone with an earlier one.
struct Touch {
    std::uint32_t stone;
    /// By its number in its own block.
    std::uint32_t earlier;
    Contact contact;
    /// The same, as the earlier stone has it.
    Contact reverse;
};

/// The stones of one kind of block, largest first.
struct Block {
    std::vector<Stone> stones;
    /// By the step to the earlier stone's block.
    std::array<std::vector<Touch>, step_count> touches;
    /// For each stone, all of its contacts but those with the stones of later blocks.
    std::vector<std::vector<Contact>> contacts;
};

/// By step: the blocks that bound one, and otherwise null.
using Bounds = std::array<const Block*, step_count>;

/// Fills the room that `bounds` have left.
Block fill_block(BlockKind kind, const Bounds& bounds, const Masonry& masonry, const Random& random);

}  // namespace tafoni::pile
