#include "pile/mip_chain.h"

#include "core/vector_math.h"

#include <glm/common.hpp>

namespace tafoni::pile {
namespace {

/// A narrower level would blend the swatches of an atlas.
constexpr int min_mip_width = 32;

glm::vec3 bilinear_codes(const Image& image, const glm::vec2& uv) {
    const auto width = static_cast<float>(image.width());
    const glm::vec2 position = glm::clamp(uv * width - 0.5F, 0.0F, width - 1);
    const glm::ivec2 cell = glm::min(glm::ivec2(position), image.width() - 2);
    const glm::vec2 fraction = position - glm::vec2(cell);
    const auto along_row = [&](int row) {
        const Pixel& left = image(cell.x, row);
        const Pixel& right = image(cell.x + 1, row);
        return math::lerp(glm::vec3(left.red, left.green, left.blue),
                          glm::vec3(right.red, right.green, right.blue), fraction.x);
    };
    return math::lerp(along_row(cell.y), along_row(cell.y + 1), fraction.y);
}

Image half_size(const Image& image) {
    const int width = image.width() / 2;
    Image half(width, width);
    for (int row = 0; row < width; ++row) {
        for (int column = 0; column < width; ++column) {
            const glm::u8vec3 codes(
                bilinear_codes(image, (glm::vec2(column, row) + 0.5F) / static_cast<float>(width)) + 0.5F);
            half(column, row) = {codes.x, codes.y, codes.z, 255};
        }
    }
    return half;
}

}  // namespace

MipChain::MipChain(const Image& image) : image_(image) {
    for (int width = image.width() / 2; width >= min_mip_width; width /= 2)
        halves_.push_back(half_size(halves_.empty() ? image : halves_.back()));
}

glm::vec3 MipChain::sample(const glm::vec2& uv, double footprint) const {
    const Image* level = &image_;
    for (const Image& half : halves_) {
        if (footprint * half.width() >= 1) level = &half;
    }
    return bilinear_codes(*level, uv);
}

}  // namespace tafoni::pile
