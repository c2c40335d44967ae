#include "rock/maps.h"

#include "asset/srgb.h"
#include "core/math.h"
#include "core/simd_for.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/grid_mesh.h"

#include <fmt/format.h>

namespace tafoni::rock {
namespace {

/// The least cosine between a normal in the map and the mesh's normal. Engines rebuild that component from
/// the other two, so it must stay positive.
constexpr float min_normal_cosine = 0.12F;

std::uint8_t to_unorm8(float value) {
    return static_cast<std::uint8_t>(static_cast<int>(math::clamp(value, 0.0F, 1.0F) * 255.99F));
}

}  // namespace

void require_memory_to_bake(int pixels, std::size_t working_bytes, const Context& context) {
    require_memory(context, static_cast<double>(PbrMaps::texel_bytes + working_bytes) * pixels * pixels,
                   fmt::format("Painting --pixels {}", pixels));
}

void PbrMaps::store(const BakeTile& tile, const Vec3Batch& normals, const MaterialBatch& material) {
    std::array<Pixel, batch_size> normal_pixels;
    std::array<Pixel, batch_size> orm_pixels;
    simd_for(normals.count, [&](int i) {
        normal_pixels[i] = normal_pixel(math::normalize(
            glm::vec3(normals.x[i], math::max(normals.y[i], min_normal_cosine), normals.z[i])));
        orm_pixels[i] = {to_unorm8(material.occlusion[i]), to_unorm8(material.roughness[i]),
                         to_unorm8(material.metalness[i]), 255};
    });
    const SrgbTables& srgb = srgb_tables();
    for (int i = 0; i < tile.baked(); ++i) {
        const glm::ivec2 texel = tile.texel(i);
        const glm::vec3 linear = material.albedo[i];
        const Pixel color = {srgb.encode(linear.r), srgb.encode(linear.g), srgb.encode(linear.b), 255};
        albedo(texel.x, texel.y) = color;
        normal(texel.x, texel.y) = normal_pixels[i];
        orm(texel.x, texel.y) = orm_pixels[i];
    }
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
