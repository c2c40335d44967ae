// Parallel passes over a raster, in rectangular blocks.
#pragma once

#include <tafoni/core/bounds.h>
#include <tafoni/core/context.h>

#include <functional>

namespace tafoni {

/// A rectangle of a raster's samples.
struct Block {
    int column = 0;
    int row = 0;
    int width = 0;
    int height = 0;
};

/// Cuts a raster of `size` into blocks of about `target` size and runs `body` on each, in parallel. The cuts
/// do not depend on the thread count.
void for_each_block(const Context& context, Extent<int> size, Extent<int> target,
                    const std::function<void(const Block&)>& body);

}  // namespace tafoni
