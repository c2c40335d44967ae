// A texture with its mipmaps, for sampling on the CPU.
#pragma once

#include <tafoni/asset/image.h>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <vector>

namespace tafoni::pile {

class MipChain {
public:
    /// `image` must be square, and outlive the chain.
    explicit MipChain(const Image& image);

    /// The RGB codes, from 0 to 255, averaged over about `footprint` in UV space. Codes are averaged as they
    /// are, which suits colours only where their contrast is low.
    [[nodiscard]] glm::vec3 sample(const glm::vec2& uv, double footprint) const;

private:
    const Image& image_;
    std::vector<Image> halves_;  ///< Each is half as wide as the one before.
};

}  // namespace tafoni::pile
