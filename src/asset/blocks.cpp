#include "asset/blocks.h"

#include "core/work.h"

#include <algorithm>

namespace tafoni {

void for_each_block(const Context& context, Extent<int> size, Extent<int> usual,
                    const std::function<void(const Block&)>& body) {
    // Blocks are as even as can be, and the odd sample of a 2^n + 1 raster adds none.
    const int across = std::max((size.width + usual.width - 2) / usual.width, 1);
    const int down = std::max((size.height + usual.height - 2) / usual.height, 1);
    const auto edge = [](std::int64_t index, int count, int length) {
        return static_cast<int>(index * length / count);
    };
    parallel_for(context, static_cast<std::size_t>(across) * down, [&](std::size_t index) {
        const auto i = static_cast<int>(index % across);
        const auto j = static_cast<int>(index / across);
        const int column = edge(i, across, size.width);
        const int row = edge(j, down, size.height);
        body({column, row, edge(i + 1, across, size.width) - column, edge(j + 1, down, size.height) - row});
    });
}

}  // namespace tafoni
