#include "render/shading_point.h"

#include "asset/srgb.h"
#include "geometry/meshes.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_precision.hpp>

#include <bit>

namespace tafoni::render {
namespace {

/// Interpolates a vertex attribute barycentrically.
template <class T>
T interpolate_at(const std::vector<T>& values, const RayHit& hit) {
    return interpolate(values, *hit.triangle, hit.weights);
}

glm::vec3 unorm_rgb(const Pixel& pixel) {
    return glm::vec3(pixel.red, pixel.green, pixel.blue) * (1.0F / 255);
}

/// The normal from a tangent-space normal map, in the mesh's own frame.
glm::vec3 mapped_normal(const RayHit& hit, const Image& map, const glm::vec2& uv) {
    const Mesh& mesh = *hit.node->mesh;
    const glm::vec3 normal = interpolate_at(mesh.normals, hit);
    const glm::vec4 tangent = interpolate_at(mesh.tangents, hit);
    const glm::vec3 tangent_normal = unorm_rgb(sample_bilinear(map, uv)) * 2.0F - 1.0F;
    return glm::mat3(tangent, glm::cross(normal, glm::vec3(tangent)) * tangent.w, normal) * tangent_normal;
}

/// The barycentric blend of the offsets that lift the hit point onto each corner's tangent plane, where it
/// lies below that plane. The result has the node's scale, but not its rotation.
glm::vec3 terminator_offset_at(const RayHit& hit) {
    const Mesh& mesh = *hit.node->mesh;
    const glm::vec3 point = interpolate_at(mesh.positions, hit);
    glm::vec3 terminator_offset(0);
    for (int corner = 0; corner < 3; ++corner) {
        const std::uint32_t vertex = (*hit.triangle)[corner];
        const float depth = glm::dot(mesh.positions[vertex] - point, mesh.normals[vertex]);
        terminator_offset += mesh.normals[vertex] * std::max(depth, 0.0F) * hit.weights[corner];
    }
    return terminator_offset * static_cast<float>(hit.node->transform.scale);
}

void apply_maps(const Material& material, const RayHit& hit, ShadingPoint& surface) {
    const Mesh& mesh = *hit.node->mesh;
    glm::vec2 uv = interpolate_at(mesh.uvs, hit);
    if (material.wraps) uv.x = glm::fract(uv.x);
    if (material.is_tileable) uv = glm::fract(uv);
    surface.uv = uv;
    if (material.albedo) {
        const Pixel texel = sample_bilinear(*material.albedo, uv);
        surface.albedo *= linear_rgb(texel);
        surface.alpha = static_cast<float>(texel.alpha) / 255;
    }
    // The ORM map packs occlusion, roughness and metalness in red, green and blue.
    if (material.orm) {
        const glm::vec3 orm = unorm_rgb(sample_bilinear(*material.orm, uv));
        surface.occlusion = orm.r;
        surface.roughness *= orm.g;
    }
    if (material.normal && !mesh.tangents.empty() && !mesh.normals.empty()) {
        const glm::quat rotation(hit.node->transform.rotation);
        surface.normal = glm::normalize(rotation * mapped_normal(hit, *material.normal, uv));
        surface.terminator_offset = rotation * terminator_offset_at(hit);
        surface.has_normal_map = true;
    }
}

}  // namespace

/// Bilinear filtering in 8-bit fixed point, of all four channels at once. It blends the stored bytes and not
/// linear light, which is near enough between neighbouring texels.
Pixel sample_bilinear(const Image& image, const glm::vec2& uv) {
    const glm::ivec2 last = {image.width() - 1, image.height() - 1};
    // The position in 256ths of a texel.
    const glm::ivec2 position =
        256.0F * glm::clamp(uv * glm::vec2(last + 1) - 0.5F, glm::vec2(0), glm::vec2(last));
    const glm::ivec2 low = position >> 8;
    const glm::ivec2 high = glm::min(low + 1, last);
    const glm::u64vec2 fraction = position & 255;
    // The channels are blended together in one 64-bit word (SWAR). `unpack` moves bytes 0, 1, 2 and 3 to
    // bytes 0, 4, 2 and 6, which gives each channel 16 bits for its product. `lerp` interpolates by t / 256,
    // adding 0x80 to each channel to round. The last line packs the bytes again.
    constexpr std::uint64_t channel_mask = 0x00ff00ff00ff00ff;
    const auto unpack = [&](int x, int y) {
        const std::uint64_t bytes = std::bit_cast<std::uint32_t>(image(x, y));
        return (bytes | bytes << 24) & channel_mask;
    };
    const auto lerp = [](std::uint64_t from, std::uint64_t to, std::uint64_t t) {
        return (from * (256 - t) + to * t + 0x0080008000800080) >> 8 & channel_mask;
    };
    const auto row = [&](int y) { return lerp(unpack(low.x, y), unpack(high.x, y), fraction.x); };
    const std::uint64_t blend = lerp(row(low.y), row(high.y), fraction.y);
    return std::bit_cast<Pixel>(static_cast<std::uint32_t>(blend | blend >> 24));
}

ShadingPoint shading_point_at(const RayHit& hit) {
    const Mesh& mesh = *hit.node->mesh;
    ShadingPoint surface = {.normal = hit.face_normal};
    if (!mesh.normals.empty()) {
        const glm::vec3 normal =
            glm::normalize(glm::quat(hit.node->transform.rotation) * interpolate_at(mesh.normals, hit));
        // A leaf's normal is that of the crown, from whichever side the leaf is seen.
        const bool is_leaf = hit.material && hit.material->translucency > 0;
        surface.normal = !is_leaf && glm::dot(normal, hit.face_normal) < 0 ? -normal : normal;
    }
    if (const Material* material = hit.material) {
        surface.albedo = material->color;
        surface.roughness = material->roughness;
        surface.translucency = material->translucency;
        if (!mesh.uvs.empty()) apply_maps(*material, hit, surface);
    }
    if (!mesh.colors.empty()) surface.albedo *= interpolate_at(mesh.colors, hit);
    return surface;
}

}  // namespace tafoni::render
