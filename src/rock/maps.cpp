#include "rock/maps.h"

#include "asset/srgb.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::rock {
namespace {

/// The turn between neighbouring texels, in radians, that counts as a half-sharp edge.
constexpr float sharp_turn = 0.5F;
/// A mapped normal leans no further than this cosine, since engines rebuild its third part from two.
constexpr float steepest_lean = 0.12F;

std::uint8_t byte_of(float share) {
    return static_cast<std::uint8_t>(static_cast<int>(std::clamp(share, 0.0F, 1.0F) * 255.99F));
}

}  // namespace

std::pair<glm::vec3, float> shape_at(const Vectors& points, int i) {
    const glm::vec3 east = points[i + 1] - points[i - 1];
    const glm::vec3 south = points[i + tile_side] - points[i - tile_side];
    const glm::vec3 across = glm::cross(south, east);
    const float area = glm::length(across);
    if (!(area > 0)) return {{0, 1, 0}, 0};
    const glm::vec3 normal = across / area;
    const glm::vec3 rise =
        4.0F * points[i] - points[i + 1] - points[i - 1] - points[i + tile_side] - points[i - tile_side];
    const float turn = 2 * glm::dot(rise, normal) / std::sqrt(area);
    return {normal, turn / (std::abs(turn) + sharp_turn)};
}

void require_memory_to_paint(int pixels, std::size_t working_bytes, const Context& context) {
    require_memory(context, static_cast<double>(Maps::texel_bytes + working_bytes) * pixels * pixels,
                   fmt::format("Painting --pixels {}", pixels));
}

void Maps::store_normal(const glm::ivec2& texel, const glm::vec3& direction) {
    normal(texel.x, texel.y) = normal_pixel(
        glm::normalize(glm::vec3(direction.x, std::max(direction.y, steepest_lean), direction.z)));
}

void Maps::store_coat(const glm::ivec2& texel, const Coat& coat, int i) {
    const glm::vec3 light = coat.albedo[i];
    albedo(texel.x, texel.y) = {linear_to_srgb(light.r), linear_to_srgb(light.g), linear_to_srgb(light.b),
                                255};
    orm(texel.x, texel.y) = {byte_of(coat.occlusion[i]), byte_of(coat.roughness[i]),
                             byte_of(coat.metalness[i]), 255};
}

Material Maps::material(bool flat) && {
    const auto shared = [](Image& image) { return std::make_shared<const Image>(std::move(image)); };
    return {.metalness = 1,
            .albedo = shared(albedo),
            .normal = flat ? nullptr : shared(normal),
            .orm = shared(orm)};
}

}  // namespace tafoni::rock
