#include "plant/maps.h"

#include "asset/srgb.h"
#include "plant/card.h"

#include <glm/gtc/type_precision.hpp>

namespace tafoni::plant {

Pixel tangent_normal_pixel(const glm::vec3& normal) {
    const glm::u8vec3 code = math::normalize(normal + glm::vec3(0, 0, 1e-6F)) * 127.0F + 128.0F;
    return {code.x, code.y, code.z, 255};
}

Material leaf_material(const Grid<Texel>& texels) {
    glm::dvec4 sum = {0, 0, 0, 1e-9};
    for (const Texel& texel : texels) sum += glm::dvec4(texel.color * texel.alpha, texel.alpha);
    const Texel clear = {glm::dvec3(sum) / sum.w};
    Image albedo(texels.width(), texels.height());
    Image normal(texels.width(), texels.height());
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const Texel& texel = texels.data()[i].alpha > 0 ? texels.data()[i] : clear;
        albedo.data()[i] = srgb_pixel(texel.color, static_cast<std::uint8_t>(std::lround(255 * texel.alpha)));
        normal.data()[i] = tangent_normal_pixel(texel.normal);
    }
    return {.roughness = 0.85F,
            .albedo = std::make_shared<const Image>(std::move(albedo)),
            .normal = std::make_shared<const Image>(std::move(normal)),
            .alpha_cutoff = foliage_cutoff,
            .is_two_sided = true,
            .translucency = 0.4F};
}

}  // namespace tafoni::plant
