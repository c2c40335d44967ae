// Conversion between 8-bit sRGB values (codes) and linear light, by table.
#pragma once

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

/// The nearest code. Values outside 0 to 1 are clipped, and NaN is black.
inline std::uint8_t linear_to_srgb(float linear) {
    const SrgbTables& tables = srgb_tables();
    const float clipped = linear > 0 ? std::min(linear, 1.0F) : 0.0F;
    const int code = tables.first_codes[static_cast<int>(clipped * SrgbTables::bins)];
    return static_cast<std::uint8_t>(code + (clipped >= tables.thresholds[code + 1] ? 1 : 0));
}

/// The linear RGB of a `Color` or a `Pixel`.
template <class Stored>
glm::vec3 linear_rgb(const Stored& color) {
    return {srgb_to_linear(color.red), srgb_to_linear(color.green), srgb_to_linear(color.blue)};
}

}  // namespace tafoni
