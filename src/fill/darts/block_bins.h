// The broad phase of dart throwing, which places shapes at random trial positions (darts), a batch of similar
// sizes at a time. `DartGrid` divides the container into equal boxes called blocks, and each block has a bin:
// a list of the earlier batches' shapes that are near it.
#pragma once

#include "fill/darts/dart_grid.h"

#include <span>

namespace tafoni::fill {

/// For each block, the shapes of earlier batches that a new shape with its dart in that block might touch.
class BlockBins {
public:
    BlockBins(const ResolvedPlan& plan, const Placements& placements, const ShapeBatch& batch,
              const DartGrid& grid, const Context& context);

    /// Shape indices, in ascending order. A shape is listed once, however many of its periodic images are
    /// near.
    [[nodiscard]] std::span<const std::uint32_t> shapes_near(std::size_t block) const {
        return {shapes_.get() + starts_[block], shapes_.get() + starts_[block + 1]};
    }

private:
    std::vector<std::size_t> starts_;          ///< Each block's offset in `shapes_`, followed by the total.
    std::unique_ptr<std::uint32_t[]> shapes_;  ///< All bins, end to end.
};

}  // namespace tafoni::fill
