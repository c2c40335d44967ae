// The infinite corner-cube tiling that fills all of space with stones.
//
// Space is a cubic lattice whose vertices each have one of two random colours. It is divided into blocks: the
// regions round the lattice's corners, edges and faces, and the interiors of its cubes (dimensions 0 to 3). A
// block's kind is its orientation and the colours of its corners, and blocks of one kind have the same
// stones.
#pragma once

#include <tafoni/core/context.h>

#include "pile/block.h"

#include <cassert>
#include <memory>

namespace tafoni::pile {

/// Each kind of block is filled with stones once, when a pile first needs it.
class StoneTiling {
public:
    StoneTiling(const StoneSettings& settings, const Random& random);

    [[nodiscard]] BlockKind kind_at(const BlockCoord& coord) const { return pile::kind_at(coord, colours_); }

    /// Fills the blocks of these kinds, and first the blocks that bound them: their own corners, edges and
    /// faces.
    void prepare(std::span<const BlockKind> kinds, const Context& context);

    /// The stones of a kind of block, which must have been prepared.
    [[nodiscard]] const TileBlock& block(BlockKind kind) const {
        assert(blocks_[kind.number()]);
        return *blocks_[kind.number()];
    }

private:
    StoneSettings settings_;
    Random random_;
    Random colours_;  ///< Hashes each lattice vertex to its colour.
    /// Indexed by `BlockKind::number`, and null until filled.
    std::vector<std::unique_ptr<const TileBlock>> blocks_;
};

}  // namespace tafoni::pile
