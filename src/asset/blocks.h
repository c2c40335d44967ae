// Parallel passes over a raster, in rectangular blocks.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/bounds.h>
#include <tafoni/core/context.h>

#include <cassert>
#include <functional>
#include <utility>

namespace tafoni {

/// A rectangle of a raster's samples.
struct Block {
    int column = 0;
    int row = 0;
    int width = 0;
    int height = 0;

    [[nodiscard]] Block grown(int border) const {
        return {column - border, row - border, width + 2 * border, height + 2 * border};
    }
};

/// A value for each sample of a block.
template <class T>
class BlockGrid {
public:
    /// Leaves the values unset.
    explicit BlockGrid(const Block& block) : BlockGrid(block, Grid<T>(block.width, block.height)) {}
    BlockGrid(const Block& block, Grid<T> values) : block_(block), values_(std::move(values)) {}

    /// `part` must lie within the grid's block.
    [[nodiscard]] GridView<T> view(const Block& part) { return part_of(values_.view(), part); }
    [[nodiscard]] GridView<const T> view(const Block& part) const { return part_of(values_.view(), part); }

private:
    template <class View>
    [[nodiscard]] View part_of(View whole, const Block& part) const {
        assert(part.column >= block_.column && part.column + part.width <= block_.column + block_.width);
        assert(part.row >= block_.row && part.row + part.height <= block_.row + block_.height);
        return whole.part(part.column - block_.column, part.row - block_.row, part.width, part.height);
    }

    Block block_;
    Grid<T> values_;
};

/// Cuts a raster of `size` into blocks of about `target` size and runs `body` on each, in parallel. The cuts
/// do not depend on the thread count.
void for_each_block(const Context& context, Extent<int> size, Extent<int> target,
                    const std::function<void(const Block&)>& body);

}  // namespace tafoni
