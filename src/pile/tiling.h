#pragma once

#include <tafoni/core/context.h>

#include "pile/block.h"

#include <memory>

namespace tafoni::pile {

/// All of space, filled with stones. Blocks are made when a pile first needs them.
class Tiling {
public:
    Tiling(const Masonry& masonry, const Random& random);

    [[nodiscard]] BlockKind kind_at(const Place& place) const { return pile::kind_at(place, colours_); }

    /// Makes the blocks of these kinds, and those that bound them.
    void prepare(std::span<const BlockKind> kinds, const Context& context);

    /// It must have been prepared.
    [[nodiscard]] const Block& block(BlockKind kind) const { return *blocks_[kind.number()]; }

private:
    Masonry masonry_;
    Random random_;
    Random colours_;
    /// By the number of their kind.
    std::vector<std::unique_ptr<const Block>> blocks_;
};

}  // namespace tafoni::pile
