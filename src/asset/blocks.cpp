#include "asset/blocks.h"

#include "core/work.h"

#include <algorithm>
#include <cassert>

namespace tafoni {

void for_each_block(const Context& context, Extent<int> size, Extent<int> target,
                    const std::function<void(const Block&)>& body) {
    assert(target.width > 0 && target.height > 0);
    // blocks = ceil((size - 1) / target). Subtracting 1 keeps the last sample of a 2^n + 1 raster from adding
    // a block.
    const int blocks_across = std::max((size.width + target.width - 2) / target.width, 1);
    const int blocks_down = std::max((size.height + target.height - 2) / target.height, 1);
    // Where block `index` of `count` starts. This makes the blocks as equal as possible.
    const auto block_start = [](std::int64_t index, int count, int length) {
        return static_cast<int>(index * length / count);
    };
    parallel_for(context, static_cast<std::size_t>(blocks_across) * blocks_down, [&](std::size_t index) {
        const auto i = static_cast<int>(index % blocks_across);
        const auto j = static_cast<int>(index / blocks_across);
        const int column = block_start(i, blocks_across, size.width);
        const int row = block_start(j, blocks_down, size.height);
        body({column, row, block_start(i + 1, blocks_across, size.width) - column,
              block_start(j + 1, blocks_down, size.height) - row});
    });
}

}  // namespace tafoni
