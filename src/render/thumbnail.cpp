#include "render/thumbnail.h"

#include "asset/srgb.h"
#include "asset/thumbnail_size.h"

#include <glm/vec4.hpp>

#include <cassert>
#include <cmath>

namespace tafoni::render {
namespace {

/// How a source pixel is shared between the thumbnail's pixel `first` and the next, along one axis.
struct BoxShares {
    int first;
    float in_first;
    float in_next;
};

/// The shares that reach any one pixel of the thumbnail sum to 1.
BoxShares box_shares(std::int64_t index, std::int64_t from_pixels, std::int64_t to_pixels) {
    assert(to_pixels <= from_pixels);
    const std::int64_t start = index * to_pixels;
    const std::int64_t first = start / from_pixels;
    const std::int64_t overlap = std::min(to_pixels, (first + 1) * from_pixels - start);
    const auto whole = static_cast<float>(from_pixels);
    return {static_cast<int>(first), static_cast<float>(overlap) / whole,
            static_cast<float>(to_pixels - overlap) / whole};
}

/// `sums` has a spare column and row, for the empty shares of the last source pixels.
void add_to_box_sums(Grid<glm::vec4>& sums, std::span<const Pixel> row, const BoxShares& down) {
    for (int column = 0; column < std::ssize(row); ++column) {
        const BoxShares across = box_shares(column, std::ssize(row), sums.width() - 1);
        const glm::vec4 value = {linear_rgb(row[column]), row[column].alpha};
        sums(across.first, down.first) += value * (across.in_first * down.in_first);
        sums(across.first + 1, down.first) += value * (across.in_next * down.in_first);
        sums(across.first, down.first + 1) += value * (across.in_first * down.in_next);
        sums(across.first + 1, down.first + 1) += value * (across.in_next * down.in_next);
    }
}

}  // namespace

Image thumbnail_of(const RasterSource<Pixel>& picture, int side, const Context& context) {
    const Extent<int> size = thumbnail_size({picture.width, picture.height}, side);
    Grid<glm::vec4> sums(size.width + 1, size.height + 1, glm::vec4(0));
    for_each_strip(picture, context, "shrinking", [&](int first_row, GridView<Pixel> strip) {
        for (int row = 0; row < strip.height; ++row)
            add_to_box_sums(sums, strip.row(row), box_shares(first_row + row, picture.height, size.height));
    });
    Image thumbnail(size.width, size.height);
    for (int row = 0; row < size.height; ++row) {
        for (int column = 0; column < size.width; ++column) {
            const glm::vec4& mean = sums(column, row);
            const long alpha = picture.has_alpha ? std::min(std::lround(mean.a), 255L) : 255;
            Pixel& pixel = thumbnail(column, row);
            pixel = srgb_pixel(mean, static_cast<std::uint8_t>(alpha));
            if (picture.is_grey) pixel.green = pixel.blue = pixel.red;
        }
    }
    return thumbnail;
}

}  // namespace tafoni::render
