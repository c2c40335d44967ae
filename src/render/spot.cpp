#include "render/spot.h"

#include "asset/srgb.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/type_precision.hpp>

#include <bit>

namespace tafoni::render {
namespace {

template <class T>
T at_hit(const std::vector<T>& values, const Hit& hit) {
    const auto& [a, b, c] = *hit.triangle;
    return values[a] * hit.weights.x + values[b] * hit.weights.y + values[c] * hit.weights.z;
}

glm::vec3 shares_of(const Pixel& pixel) {
    return glm::vec3(pixel.red, pixel.green, pixel.blue) * (1.0F / 255);
}

/// Blends the stored codes and not their light, which is near enough between neighbours, all four channels at
/// once.
Pixel texel(const Image& image, const glm::vec2& uv) {
    const glm::ivec2 last = {image.width() - 1, image.height() - 1};
    const glm::ivec2 place =
        256.0F * glm::clamp(uv * glm::vec2(last + 1) - 0.5F, glm::vec2(0), glm::vec2(last));
    const glm::ivec2 low = place >> 8;
    const glm::ivec2 high = glm::min(low + 1, last);
    const glm::u64vec2 share = place & 255;
    // A channel in every other byte leaves room for the products.
    constexpr std::uint64_t channels = 0x00ff00ff00ff00ff;
    const auto spread = [&](int x, int y) {
        const std::uint64_t bytes = std::bit_cast<std::uint32_t>(image(x, y));
        return (bytes | bytes << 24) & channels;
    };
    const auto mix = [](std::uint64_t from, std::uint64_t to, std::uint64_t part) {
        return (from * (256 - part) + to * part + 0x0080008000800080) >> 8 & channels;
    };
    const auto row = [&](int y) { return mix(spread(low.x, y), spread(high.x, y), share.x); };
    const std::uint64_t blend = mix(row(low.y), row(high.y), share.y);
    return std::bit_cast<Pixel>(static_cast<std::uint32_t>(blend | blend >> 24));
}

/// In the mesh's own frame.
glm::vec3 mapped_normal(const Hit& hit, const Image& map, const glm::vec2& uv) {
    const Mesh& mesh = *hit.node->mesh;
    const glm::vec3 normal = at_hit(mesh.normals, hit);
    const glm::vec4 tangent = at_hit(mesh.tangents, hit);
    const glm::vec3 lean = shares_of(texel(map, uv)) * 2.0F - 1.0F;
    return glm::mat3(tangent, glm::cross(normal, glm::vec3(tangent)) * tangent.w, normal) * lean;
}

glm::vec3 bulge_at(const Hit& hit) {
    const Mesh& mesh = *hit.node->mesh;
    const glm::vec3 point = at_hit(mesh.positions, hit);
    glm::vec3 bulge(0);
    for (int corner = 0; corner < 3; ++corner) {
        const std::uint32_t vertex = (*hit.triangle)[corner];
        const float depth = glm::dot(mesh.positions[vertex] - point, mesh.normals[vertex]);
        bulge += mesh.normals[vertex] * std::max(depth, 0.0F) * hit.weights[corner];
    }
    return bulge * static_cast<float>(hit.node->transform.scale);
}

void apply_maps(const Material& material, const Hit& hit, Spot& spot) {
    const Mesh& mesh = *hit.node->mesh;
    glm::vec2 uv = at_hit(mesh.uvs, hit);
    if (material.wraps) uv.x = glm::fract(uv.x);
    if (material.albedo) spot.albedo *= light_of(texel(*material.albedo, uv));
    if (material.orm) {
        const glm::vec3 orm = shares_of(texel(*material.orm, uv));
        spot.occlusion = orm.r;
        spot.roughness *= orm.g;
    }
    if (material.normal && !mesh.tangents.empty() && !mesh.normals.empty()) {
        const glm::quat turn(hit.node->transform.rotation);
        spot.normal = glm::normalize(turn * mapped_normal(hit, *material.normal, uv));
        spot.bulge = turn * bulge_at(hit);
        spot.is_bumpy = true;
    }
}

}  // namespace

Spot spot_at(const Hit& hit) {
    const Mesh& mesh = *hit.node->mesh;
    Spot spot = {.normal = hit.face_normal};
    if (!mesh.normals.empty()) {
        const glm::vec3 normal =
            glm::normalize(glm::quat(hit.node->transform.rotation) * at_hit(mesh.normals, hit));
        spot.normal = glm::dot(normal, hit.face_normal) < 0 ? -normal : normal;
    }
    if (const Material* material = hit.node->material.get()) {
        spot.albedo = material->color;
        spot.roughness = material->roughness;
        if (!mesh.uvs.empty()) apply_maps(*material, hit, spot);
    }
    return spot;
}

}  // namespace tafoni::render
