#include "asset/srgb.h"

#include "core/math.h"

#include <array>

namespace tafoni {
namespace {

/// The light of each code, shifted by `offset` codes.
std::array<float, 256> decoded(double offset) {
    std::array<float, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i) {
        const double code = (static_cast<double>(i) + offset) / 255;
        table[i] =
            static_cast<float>(code <= 0.04045 ? code / 12.92 : math::pow((code + 0.055) / 1.055, 2.4));
    }
    return table;
}

}  // namespace

float srgb_to_linear(std::uint8_t encoded) {
    static const std::array table = decoded(0);
    return table[encoded];
}

std::uint8_t linear_to_srgb(float light) {
    static const std::array least_light = decoded(-0.5);
    int code = 0;
    for (int bit = 128; bit > 0; bit /= 2) code += light >= least_light[code + bit] ? bit : 0;
    return static_cast<std::uint8_t>(code);
}

}  // namespace tafoni
