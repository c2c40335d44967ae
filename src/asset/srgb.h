// Conversion between 8-bit sRGB values (codes) and linear light, by table.
#pragma once

#include <tafoni/asset/image.h>
#include <tafoni/core/color.h>

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

namespace tafoni {

struct SrgbTables {
    /// To encode, the linear range 0 to 1 is cut into this many equal bins. Each is narrower than any code's
    /// interval, so its values round to its first code or to the next.
    static constexpr int bins = 4096;

    SrgbTables();

    /// The nearest code. Values outside 0 to 1 are clipped, and NaN is black.
    [[nodiscard]] std::uint8_t encode(float linear) const {
        const float clipped = linear > 0 ? std::min(linear, 1.0F) : 0.0F;
        const int code = first_codes[static_cast<int>(clipped * bins)];
        return static_cast<std::uint8_t>(code + (clipped >= thresholds[code + 1] ? 1 : 0));
    }

    std::array<float, 256> linear_values;  ///< The linear value of each code.
    /// The lowest linear value that rounds to each code. The last entry is above 1.
    std::array<float, 257> thresholds;
    /// The code of the lowest linear value in each bin.
    std::array<std::uint8_t, bins + 1> first_codes;
};

inline const SrgbTables& srgb_tables() {
    static const SrgbTables tables;
    return tables;
}

inline float srgb_to_linear(std::uint8_t encoded) {
    return srgb_tables().linear_values[encoded];
}

inline std::uint8_t linear_to_srgb(float linear) {
    return srgb_tables().encode(linear);
}

/// The linear RGB of a `Color` or a `Pixel`.
template <class Stored>
glm::vec3 linear_rgb(const Stored& color) {
    return {srgb_to_linear(color.red), srgb_to_linear(color.green), srgb_to_linear(color.blue)};
}

inline Color srgb_color(const glm::vec3& linear) {
    return {linear_to_srgb(linear.r), linear_to_srgb(linear.g), linear_to_srgb(linear.b)};
}

inline Pixel srgb_pixel(const glm::vec3& linear, std::uint8_t alpha = 255) {
    return {linear_to_srgb(linear.r), linear_to_srgb(linear.g), linear_to_srgb(linear.b), alpha};
}

}  // namespace tafoni
