#include "render/ground_detail.h"

#include "asset/mean_color.h"
#include "asset/srgb.h"
#include "core/math.h"
#include "core/noise.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <array>
#include <cmath>

namespace tafoni::render {
namespace {

constexpr double anchor_period = 8192;
/// Each material is also laid this many times as large. That hides its repeats, and shows from farther away.
constexpr float broad_scale = 7.3F;

float ground_noise(float x, float z) {
    static const Random random(0);
    return static_cast<float>(gradient_noise(random, x, z));
}

/// The directions of a texture's right and up, on ground that faces mostly along one axis. The axis is drawn
/// by `u`, so that over a pixel's samples the three projections blend.
std::array<glm::vec3, 2> projection_for(const glm::vec3& normal, float u) {
    const glm::vec3 squared = normal * normal;
    const glm::vec3 weights = squared * squared * squared * glm::vec3(1, 3, 1);
    const float drawn = u * (weights.x + weights.y + weights.z);
    if (drawn < weights.y) return {{{1, 0, 0}, {0, 0, -1}}};
    return {{drawn < weights.y + weights.x ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0), {0, 1, 0}}};
}

}  // namespace

GroundDetail::GroundDetail(const Landscape& landscape) : landscape_(landscape) {
    const glm::vec2 place = glm::mod(landscape.camera_place, anchor_period);
    anchor_ = {place.x, 0, place.y};
    for (const Splat::Tiling& tiling : landscape.splat.tilings)
        mean_albedos_.push_back(tiling.material.albedo ? mean_color(*tiling.material.albedo) : glm::vec3(1));
}

const Splat::Tiling* GroundDetail::tiling_at(const glm::vec3& point, float u) const {
    const Grid<std::uint8_t>& indices = landscape_.splat.indices;
    // Noise frays the borders between the map's texels.
    const glm::vec3 at = anchored(point) * 1.7F;
    const glm::vec2 fraying =
        glm::vec2(ground_noise(at.x, at.z), ground_noise(at.z, -at.x)) * 0.8F + 0.5F * (u - 0.5F);
    const glm::ivec2 texel =
        glm::floor(glm::vec2(point.x, point.z) / static_cast<float>(landscape_.splat_spacing) + fraying +
                   glm::vec2(indices.width(), indices.height()) / 2.0F);
    if (std::min(texel.x, texel.y) < 0 || texel.x >= indices.width() || texel.y >= indices.height())
        return nullptr;
    return &landscape_.splat.tilings[indices(texel.x, texel.y)];
}

void GroundDetail::apply(ShadingPoint& surface, const glm::vec3& point, float footprint,
                         const glm::vec2& u) const {
    const auto reach = static_cast<float>(landscape_.splat.indices.width() * landscape_.splat_spacing / 2);
    const float distance = glm::length(glm::vec2(point.x, point.z));
    const Splat::Tiling* tiling = distance < reach ? tiling_at(point, u.x) : nullptr;
    if (!tiling) return;
    const glm::vec3& mean = mean_albedos_[tiling - landscape_.splat.tilings.data()];
    const auto [right, up] = projection_for(surface.normal, u.y);
    const glm::vec2 on_plane = {glm::dot(anchored(point), right), -glm::dot(anchored(point), up)};
    for (const float scale : {1.0F, broad_scale}) {
        const float size = static_cast<float>(tiling->size) * scale;
        // Near the eye the broad layer's own blades and pebbles would look gigantic.
        const float share =
            scale == 1 ? 1 : math::mix(0.15F, 0.55F, math::smoothstep(0.005F, 0.05F, footprint));
        const float strength = share * math::smoothstep(size / 12, size / 80, footprint) *
                               math::smoothstep(reach, 0.6F * reach, distance);
        if (strength == 0) continue;
        const glm::vec2 uv = glm::fract(on_plane / size);
        surface.albedo *= glm::mix(
            glm::vec3(1), linear_rgb(sample_bilinear(*tiling->material.albedo, uv)) / mean, strength);
        const Pixel bump = sample_bilinear(*tiling->material.normal, uv);
        const glm::vec2 slope = (glm::vec2(bump.red, bump.green) - 127.5F) / 127.5F;
        surface.normal = glm::normalize(surface.normal + (right * slope.x + up * slope.y) * strength);
        surface.occlusion *= math::mix(
            1.0F, static_cast<float>(sample_bilinear(*tiling->material.orm, uv).red) / 255, strength);
    }
}

glm::vec3 GroundDetail::water_normal(const glm::vec3& point, float footprint) const {
    glm::vec3 normal = {0, 1, 0};
    for (const float wavelength : {0.5F, 2.3F, 11.0F, 60.0F}) {
        const glm::vec3 at = anchored(point) / wavelength;
        normal += glm::vec3(ground_noise(at.x, 1.6F * at.z), 0, ground_noise(1.6F * at.z, -at.x)) *
                  (0.03F * math::smoothstep(wavelength / 2, 0.0F, footprint));
    }
    return glm::normalize(normal);
}

}  // namespace tafoni::render
