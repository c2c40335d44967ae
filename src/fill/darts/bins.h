#pragma once

#include "fill/darts/board.h"

#include <span>

namespace tafoni::fill {

/// For each block of a board, the shapes of earlier batches that a shape aimed into it might touch.
class Bins {
public:
    Bins(const Layout& layout, const Placements& placements, const Batch& batch, const Board& board,
         const Context& context);

    /// In the order that they were placed. A shape is listed once, however many of its images are near.
    [[nodiscard]] std::span<const std::uint32_t> shapes_near(std::size_t block) const {
        return {shapes_.get() + starts_[block], shapes_.get() + starts_[block + 1]};
    }

private:
    std::vector<std::size_t> starts_;
    std::unique_ptr<std::uint32_t[]> shapes_;
};

}  // namespace tafoni::fill
