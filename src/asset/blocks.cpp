#include "asset/blocks.h"

#include "core/work.h"

#include <algorithm>

namespace tafoni {

void for_each_block(const Context& context, Extent<int> size, Extent<int> usual,
                    const std::function<void(const Block&)>& body) {
    // The last block takes the odd sample of a 2^n + 1 raster.
    const int across = std::max((size.width + usual.width / 2) / usual.width, 1);
    const int down = std::max((size.height + usual.height / 2) / usual.height, 1);
    parallel_for(context, static_cast<std::size_t>(across) * down, [&](std::size_t index) {
        const auto i = static_cast<int>(index % across);
        const auto j = static_cast<int>(index / across);
        body({i * usual.width, j * usual.height, i + 1 < across ? usual.width : size.width - i * usual.width,
              j + 1 < down ? usual.height : size.height - j * usual.height});
    });
}

}  // namespace tafoni
