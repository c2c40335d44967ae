#include "render/shading.h"

#include "asset/srgb.h"

#include <cmath>

namespace tafoni::render {

float ggx_specular(float n_dot_h, float roughness) {
    // The result is pi * D * F0 / 4, where D is the GGX distribution with alpha = roughness^2. There is no
    // masking term.
    const float alpha_squared = roughness * roughness * roughness * roughness;
    const float falloff = n_dot_h * n_dot_h * (alpha_squared - 1) + 1;
    return dielectric_f0 * alpha_squared / (4 * falloff * falloff);
}

Pixel tone_map(const glm::vec3& radiance) {
    constexpr float knee = 0.6F;
    const auto channel = [](float value) {
        if (value > knee) value = knee + (1 - knee) * (1 - std::exp((knee - value) / (1 - knee)));
        return linear_to_srgb(value);
    };
    return {channel(radiance.r), channel(radiance.g), channel(radiance.b), 255};
}

}  // namespace tafoni::render
