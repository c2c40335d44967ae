// The size of a picture that is shrunk to a thumbnail.
#pragma once

#include <tafoni/core/bounds.h>

#include <algorithm>
#include <cstdint>

namespace tafoni {

/// The same proportions, with at most `side` pixels on the longer side. A picture is never enlarged.
inline Extent<int> thumbnail_size(Extent<int> pixels, int side) {
    const std::int64_t longer = std::max(pixels.width, pixels.height);
    if (longer <= side) return pixels;
    const auto shrunk = [&](std::int64_t length) {
        return std::max(static_cast<int>((length * side + longer / 2) / longer), 1);
    };
    return {shrunk(pixels.width), shrunk(pixels.height)};
}

}  // namespace tafoni
