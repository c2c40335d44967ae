#include "render/ground_detail.h"

#include "asset/mean_color.h"
#include "asset/splat_maps.h"
#include "asset/srgb.h"
#include "asset/tile_look.h"
#include "core/math.h"
#include "core/noise.h"
#include "core/work.h"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>

#include <cmath>

namespace tafoni::render {
namespace {

constexpr double anchor_period = 8192;
/// A material of less weight is not sampled.
constexpr float least_material_weight = 0.08F;
/// Per metre of depth, on the way down and up again.
constexpr glm::vec3 water_absorption = {1.15F, 0.5F, 0.5F};

float ground_noise(float x, float z) {
    static const Random random(0);
    return static_cast<float>(gradient_noise(random, x, z));
}

std::vector<Image> mipmaps_of(Image image) {
    std::vector<Image> levels;
    levels.push_back(std::move(image));
    while (levels.back().width() > 16) {
        const int side = levels.back().width() / 2;
        Image half(side, side);
        for (int i = 0; i < side * side; ++i)
            half.data()[i] = sample_bilinear(
                levels.back(), (glm::vec2(glm::ivec2(i % side, i / side)) + 0.5F) / static_cast<float>(side));
        levels.push_back(std::move(half));
    }
    return levels;
}

/// The directions of a texture's right and down, on ground that faces mostly along one axis. The axis is
/// drawn by `u`, so that over a pixel's samples the three projections blend.
glm::mat2x3 projection_for(const glm::vec3& normal, float u) {
    const glm::vec3 squared = normal * normal;
    glm::vec3 weights = squared * squared * squared * glm::vec3(1, 2, 1);
    weights = glm::max(weights / (weights.x + weights.y + weights.z) - 0.2F, 0.0F);
    const float drawn = u * (weights.x + weights.y + weights.z);
    if (drawn < weights.y) return {{1, 0, 0}, {0, 0, 1}};
    return {drawn < weights.y + weights.x ? glm::vec3(0, 0, 1) : glm::vec3(1, 0, 0), {0, -1, 0}};
}

/// Calls `add(column, row, weight)` for the four nodes of a cover's grid around a UV.
template <class Add>
void for_each_corner(const glm::vec2& uv, int side, const Add& add) {
    const glm::vec2 at =
        glm::clamp(uv * (static_cast<float>(side) - 0.5F) - 0.25F, 0.0F, static_cast<float>(side) - 1.001F);
    const glm::ivec2 low = at;
    for (int i = 0; i < 4; ++i) {
        const glm::ivec2 corner = low + glm::ivec2(i % 2, i / 2);
        const glm::vec2 weights = 1.0F - glm::abs(at - glm::vec2(corner));
        add(corner.x, corner.y, weights.x * weights.y);
    }
}

float water_depth_at(const Image& water, const glm::vec2& uv) {
    if (water.size() == 0) return 0;
    float depth = 0;
    for_each_corner(uv, water.width(), [&](int column, int row, float weight) {
        const float root = static_cast<float>(water(column, row).alpha) / water_code_scale;
        depth += weight * root * root;
    });
    return depth;
}

}  // namespace

GroundDetail::GroundDetail(const Landscape& landscape, const Context& context)
    : camera_over_sea_(static_cast<float>(landscape.camera_height - landscape.sea_level)),
      curvature_(static_cast<float>(1 / landscape.radius)) {
    const glm::vec2 place = glm::mod(landscape.camera_place, anchor_period);
    anchor_ = {place.x, std::fmod(landscape.camera_height, anchor_period), place.y};
    parallel_for(context, tilings_.size(), [&](std::size_t i) {
        if (const auto& [maps, size] = landscape.textures[i]; maps)
            tilings_[i] = {mipmaps_of(color_and_height(*maps)), mipmaps_of(slope_occlusion_roughness(*maps)),
                           mean_color(maps->color), static_cast<float>(size)};
    });
}

GroundDetail::Detail GroundDetail::detail_of(int material, const glm::mat2x3& axes,
                                             const GroundPoint& point) const {
    const Tiling& tiling = tilings_[material];
    Detail detail;
    if (tiling.colors.empty()) return detail;
    const float repeats_per_pixel = point.footprint / tiling.size;
    const float level = std::max(std::log2(90 * repeats_per_pixel) / std::log2(splat_scale_ratio), 1.0F);
    // Near the eye, the broad scale's own blades and pebbles would look gigantic. Rock's are blocks.
    const float broad = splat_broad_strengths[material] *
                        math::mix(material == static_cast<int>(GroundMaterial::rock) ? 1.1F : 0.3F, 1.0F,
                                  math::smoothstep(0.001F, 0.02F, repeats_per_pixel));
    float enlargement = 1;
    for (int scale = 0; scale < splat_scale_count; ++scale, enlargement *= splat_scale_ratio) {
        const float strength =
            scale == 0 ? math::smoothstep(0.08F, 0.02F, repeats_per_pixel)
                       : broad * std::sqrt(std::max(1 - std::abs(level - static_cast<float>(scale)), 0.0F));
        if (strength == 0) continue;
        // Noise cuts the ground into patches, and each reads the texture at another offset.
        const glm::vec2 on_plane = (point.position + anchor_) * axes / (tiling.size * enlargement);
        const float patch = std::floor(4 * ground_noise(on_plane.x / 4, on_plane.y / 4) + 0.3F * point.u.x);
        const glm::vec2 uv = glm::fract(on_plane + glm::vec2(0.381F, 0.737F) * patch);
        const float texels =
            repeats_per_pixel / enlargement * static_cast<float>(tiling.colors.front().width());
        const int mip = std::clamp(std::ilogb(texels + 0.5F), 0, static_cast<int>(tiling.colors.size()) - 1);
        const Pixel color = sample_bilinear(tiling.colors[mip], uv);
        const Pixel bump = sample_bilinear(tiling.normals[mip], uv);
        detail.albedo *= glm::mix(glm::vec3(1), linear_rgb(color) / tiling.mean, strength);
        detail.height += strength * (static_cast<float>(color.alpha) / 255 - 0.5F);
        detail.slope += axes * (glm::vec2(bump.red - 128, 128 - bump.green) * (strength / 127.5F));
        detail.occlusion *= math::mix(1.0F, static_cast<float>(bump.blue) / 255, strength);
    }
    if (material == static_cast<int>(GroundMaterial::sand)) {
        // Wind ripples lie in patches, above the reach of the sea.
        const glm::vec3 at = (point.position + anchor_) / 7.0F;
        const float rippled = math::smoothstep(-0.25F, 0.3F, ground_noise(at.x, at.z)) *
                              math::smoothstep(0.6F, 2.5F, height_over_sea(point.position));
        detail.slope *= math::mix(0.15F, 1.0F, rippled);
        detail.albedo = glm::mix(glm::vec3(1), detail.albedo, math::mix(0.5F, 1.0F, rippled));
    }
    // Cracks and hollows are dark, and what stands proud is bleached.
    detail.albedo *= std::max(1 + splat_cavity_strengths[material] * detail.height, 0.25F);
    return detail;
}

GroundDetail::Detail GroundDetail::blended_detail(const ShadingPoint& surface, const GroundPoint& point,
                                                  glm::vec3& expected) const {
    std::array<float, ground_material_count> weights = {};
    for_each_corner(surface.uv, point.cover.materials.width(), [&](int column, int row, float weight) {
        for (int i = 0; i < ground_material_count; ++i)
            weights[i] += weight / 255 * static_cast<float>(point.cover.materials(column, row)[i]);
    });
    const glm::mat2x3 axes = projection_for(surface.normal, point.u.y);
    Detail sum = {.albedo = glm::vec3(0), .occlusion = 0};
    glm::vec4 mean(0);
    float total = 0;
    for (int i = 0; i < ground_material_count; ++i) {
        const float weight = weights[i] - least_material_weight;
        if (weight <= 0) continue;
        const Detail detail = detail_of(i, axes, point);
        // A material prevails where its height map stands proud.
        const float share = weight * weight * weight * std::exp2(20 * detail.height);
        sum.albedo += share * detail.albedo * tilings_[i].mean;
        sum.slope += share * detail.slope;
        sum.occlusion += share * detail.occlusion;
        total += share;
        mean += weight * glm::vec4(tilings_[i].mean, 1);
    }
    expected = glm::vec3(mean) / mean.w;
    return {sum.albedo / (total * expected), 0, sum.slope / total, sum.occlusion / total};
}

float GroundDetail::height_over_sea(const glm::vec3& position) const {
    return camera_over_sea_ + position.y +
           curvature_ * (position.x * position.x + position.z * position.z) / 2;
}

float GroundDetail::foam_at(const GroundPoint& point, float depth, float level_cosine) const {
    const glm::vec3 at = point.position + anchor_;
    const float sharpness = math::smoothstep(0.6F, 0.05F, point.footprint);
    const float lace = 0.5F * ground_noise(1.3F * at.x, 1.3F * at.z) +
                       sharpness * (0.35F - 2.2F * std::abs(ground_noise(6 * at.x, 6 * at.z)));
    const float falling = math::smoothstep(0.99F, 0.93F, level_cosine) * (1 - sharpness) *
                          math::smoothstep(0.5F, 2.0F, height_over_sea(point.position)) *
                          (0.6F + ground_noise(at.x / 9, at.y / 6));
    if (std::abs(height_over_sea(point.position)) > 0.5F) return std::clamp(falling, 0.0F, 0.8F);
    // Breakers follow the contours of the bed, each with a sharp front and a fading wake.
    const float phase = glm::fract(2.3F * std::sqrt(depth) + 0.45F * ground_noise(at.x / 11, at.z / 11));
    const float surf = math::smoothstep(1.1F, 0.1F, depth) * math::smoothstep(0.0F, 0.04F, phase) *
                       math::smoothstep(0.6F, 0.0F, phase);
    return 0.8F * math::smoothstep(0.25F, 1.2F, surf * (1 + 1.3F * lace));
}

float GroundDetail::apply(ShadingPoint& surface, const GroundPoint& point) const {
    const float depth = water_depth_at(point.cover.water, surface.uv);
    const float level_cosine = surface.normal.y;
    // Close by, the water thins out to nothing at its edge.
    const float wet = math::smoothstep(0.35F, 0.65F, surface.alpha) *
                      math::smoothstep(0.0F, 0.06F, depth + 0.5F * std::max(point.footprint - 0.05F, 0.0F));
    // From afar, a narrow river's depth is lost between vertices, so it counts as deep.
    const glm::vec3 clearness =
        glm::mix(glm::vec3(1), glm::exp(-water_absorption * (depth + point.footprint)), wet);
    glm::vec3 ground = surface.albedo;
    if (point.cover.materials.size() > 0 && clearness.g > 0.01F) {
        glm::vec3 expected;
        const Detail detail = blended_detail(surface, point, expected);
        // A bed keeps its materials' own colours, since the map shows its water.
        const float is_bed =
            math::smoothstep(0.0F, 0.2F, surface.alpha) * math::smoothstep(4.0F, 0.5F, point.footprint);
        ground = detail.albedo * glm::mix(surface.albedo, 0.62F * expected, is_bed);
        // The swash leaves the shore dark and smooth.
        const float washed =
            math::smoothstep(0.42F, 0.25F,
                             std::abs(height_over_sea(point.position)) +
                                 0.15F * ground_noise(point.position.x / 5, point.position.z / 5));
        ground *= 1 - 0.4F * washed * (1 - is_bed);
        const glm::vec3 slope =
            (detail.slope - surface.normal * glm::dot(detail.slope, surface.normal)) * (1 - 0.85F * washed);
        surface.normal = glm::normalize(surface.normal + slope * clearness.g);
        surface.occlusion *= math::mix(1.0F, detail.occlusion, clearness.g);
    }
    const float foam = wet > 0 ? wet * foam_at(point, depth, level_cosine) : 0;
    surface.albedo = glm::mix(glm::mix(0.42F * surface.albedo, ground, clearness), glm::vec3(0.7F), foam);
    return wet - foam;
}

float GroundDetail::sea_roughness(const glm::vec3& position, float footprint, float stretched) const {
    if (height_over_sea(position) > 0.5F) return 0;
    const glm::vec3 at = position + anchor_;
    // Lanes that are narrower than a pixel would only show as noise.
    const auto lanes_of = [&](float length, float width) {
        return ground_noise(at.x / length, at.z / width) * math::smoothstep(width, 0.0F, stretched);
    };
    const float lanes = lanes_of(1300, 350) + 0.5F * lanes_of(240, 90);
    return 0.2F * math::smoothstep(-0.6F, 0.6F, lanes) * math::smoothstep(0.0F, 0.6F, footprint);
}

glm::vec3 GroundDetail::water_normal(const glm::vec3& position, float footprint,
                                     const glm::vec3& jitter) const {
    glm::vec3 normal = {0, 1, 0};
    // Gusts roughen patches of the water.
    const glm::vec3 anchored = position + anchor_;
    const float breeze = 1 + 1.2F * ground_noise(anchored.x / 170, anchored.z / 60) +
                         0.8F * ground_noise(anchored.x / 1900, anchored.z / 500);
    // The sea has a swell that no lake has.
    const bool is_sea = height_over_sea(position) < 0.5F;
    // From afar, a wide spread would only show as noise.
    const float spread = (is_sea ? 0.1F : 0.04F) / (1 + footprint / 4);
    for (const auto& [wavelength, steepness] : {std::pair(0.3F, 0.07F),
                                                {1.1F, 0.06F},
                                                {4.3F, is_sea ? 0.08F : 0.025F},
                                                {19.0F, is_sea ? 0.05F : 0.008F}}) {
        const glm::vec3 at = anchored / wavelength;
        const glm::vec3 wave = {ground_noise(at.x, 1.6F * at.z), 0, ground_noise(1.6F * at.z, -at.x)};
        normal += glm::mix(glm::vec3(jitter.x, 0, jitter.z) * spread, wave,
                           math::smoothstep(0.6F * wavelength, 0.0F, footprint)) *
                  (steepness * breeze);
    }
    return glm::normalize(normal);
}

}  // namespace tafoni::render
