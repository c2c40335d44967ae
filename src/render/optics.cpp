#include "render/optics.h"

#include "asset/srgb.h"

#include <cmath>

namespace tafoni::render {

float highlight(float aim, float roughness) {
    const float spread = roughness * roughness * roughness * roughness;
    const float falloff = aim * aim * (spread - 1) + 1;
    return plain_reflectance * spread / (4 * falloff * falloff);
}

Pixel develop(const glm::vec3& radiance) {
    constexpr float knee = 0.6F;
    const auto channel = [](float value) {
        if (value > knee) value = knee + (1 - knee) * (1 - std::exp((knee - value) / (1 - knee)));
        return linear_to_srgb(value);
    };
    return {channel(radiance.r), channel(radiance.g), channel(radiance.b), 255};
}

}  // namespace tafoni::render
