// Between stored colours and light.
#pragma once

#include <glm/vec3.hpp>

#include <cstdint>

namespace tafoni {

float srgb_to_linear(std::uint8_t encoded);

/// The nearest code. Light outside 0 to 1 is clipped.
std::uint8_t linear_to_srgb(float light);

/// For a `Color` or a `Pixel`.
template <class Stored>
glm::vec3 light_of(const Stored& color) {
    return {srgb_to_linear(color.red), srgb_to_linear(color.green), srgb_to_linear(color.blue)};
}

}  // namespace tafoni
