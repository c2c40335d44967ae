// 8-bit RGBA images.
#pragma once

#include <tafoni/asset/grid.h>

#include <cstdint>

namespace tafoni {

/// Colours are sRGB. Normal maps and weights are linear.
struct Pixel {
    std::uint8_t red;
    std::uint8_t green;
    std::uint8_t blue;
    std::uint8_t alpha;

    friend bool operator==(const Pixel&, const Pixel&) = default;
};

using Image = Grid<Pixel>;

inline bool is_opaque(const Image& image) {
    return std::all_of(image.begin(), image.end(), [](const Pixel& pixel) { return pixel.alpha == 255; });
}

}  // namespace tafoni
