#include "rock/maps.h"

#include "asset/srgb.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"

#include <fmt/format.h>

#include <algorithm>

namespace tafoni::rock {
namespace {

/// The angle between neighbouring texels, in radians, that gives a curvature of 0.5.
constexpr float half_curvature_angle = 0.5F;
/// The least cosine between a normal in the map and the mesh's normal. Engines rebuild that component from
/// the other two, so it must stay positive.
constexpr float min_normal_cosine = 0.12F;

std::uint8_t to_unorm8(float value) {
    return static_cast<std::uint8_t>(static_cast<int>(std::clamp(value, 0.0F, 1.0F) * 255.99F));
}

}  // namespace

std::pair<glm::vec3, float> normal_and_curvature(const Vec3Batch& points, int i) {
    const glm::vec3 east = points[i + 1] - points[i - 1];
    const glm::vec3 south = points[i + bake_tile_side] - points[i - bake_tile_side];
    const glm::vec3 area_normal = math::cross(south, east);
    const float area = math::length(area_normal);
    if (!(area > 0)) return {{0, 1, 0}, 0};
    const glm::vec3 normal = area_normal / area;
    // The discrete Laplacian, negated so that it points outwards on a ridge.
    const glm::vec3 bulge = 4.0F * points[i] - points[i + 1] - points[i - 1] - points[i + bake_tile_side] -
                            points[i - bake_tile_side];
    // The angle by which the surface turns from one texel to the next, squashed below into -1 to 1.
    const float angle = 2 * math::dot(bulge, normal) / std::sqrt(area);
    return {normal, angle / (std::abs(angle) + half_curvature_angle)};
}

void require_memory_to_bake(int pixels, std::size_t working_bytes, const Context& context) {
    require_memory(context, static_cast<double>(PbrMaps::texel_bytes + working_bytes) * pixels * pixels,
                   fmt::format("Painting --pixels {}", pixels));
}

void PbrMaps::store_normal(const glm::ivec2& texel, const glm::vec3& direction) {
    normal(texel.x, texel.y) = normal_pixel(
        math::normalize(glm::vec3(direction.x, std::max(direction.y, min_normal_cosine), direction.z)));
}

void PbrMaps::store_material(const glm::ivec2& texel, const MaterialBatch& material, int i) {
    const glm::vec3 linear = material.albedo[i];
    albedo(texel.x, texel.y) = {linear_to_srgb(linear.r), linear_to_srgb(linear.g), linear_to_srgb(linear.b),
                                255};
    orm(texel.x, texel.y) = {to_unorm8(material.occlusion[i]), to_unorm8(material.roughness[i]),
                             to_unorm8(material.metalness[i]), 255};
}

Material PbrMaps::material(bool flat) && {
    const auto shared = [](Image& image) { return std::make_shared<const Image>(std::move(image)); };
    // The metalness here is a factor on the ORM map's.
    return {.metalness = 1,
            .albedo = shared(albedo),
            .normal = flat ? nullptr : shared(normal),
            .orm = shared(orm)};
}

}  // namespace tafoni::rock
