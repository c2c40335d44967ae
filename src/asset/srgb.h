// Between stored colours and light.
#pragma once

#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cstdint>

namespace tafoni {

struct SrgbTables {
    /// Narrower than any code, so that at most one begins within each.
    static constexpr int bins = 4096;

    SrgbTables();

    std::array<float, 256> lights;
    /// The least light that each code stands for. No light reaches the last.
    std::array<float, 257> least_lights;
    /// The code at the start of each bin of light.
    std::array<std::uint8_t, bins + 1> first_codes;
};

inline const SrgbTables& srgb_tables() {
    static const SrgbTables tables;
    return tables;
}

inline float srgb_to_linear(std::uint8_t encoded) {
    return srgb_tables().lights[encoded];
}

/// The nearest code. Light outside 0 to 1 is clipped, and NaN is black.
inline std::uint8_t linear_to_srgb(float light) {
    const SrgbTables& tables = srgb_tables();
    const float clipped = light > 0 ? std::min(light, 1.0F) : 0.0F;
    const int code = tables.first_codes[static_cast<int>(clipped * SrgbTables::bins)];
    return static_cast<std::uint8_t>(code + (clipped >= tables.least_lights[code + 1] ? 1 : 0));
}

/// For a `Color` or a `Pixel`.
template <class Stored>
glm::vec3 light_of(const Stored& color) {
    return {srgb_to_linear(color.red), srgb_to_linear(color.green), srgb_to_linear(color.blue)};
}

}  // namespace tafoni
