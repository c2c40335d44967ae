#include "rock/slab.h"

#include "rock/maps.h"

#include <vector>

namespace tafoni::rock {
namespace {

/// How weathered a slab looks, from 0 for fresh to 1 for long exposed.
constexpr float slab_age = 0.42F;

/// Samples the tile of texels that starts at `corner`.
SkinSamples slab_samples(const Slab& slab, const glm::ivec2& corner) {
    SkinSamples samples = {.spacing = slab.spacing};
    samples.age.fill(slab_age);
    for (int i = 0; i < batch_size; ++i) {
        const glm::vec2 position =
            glm::vec2(2 * texel_of(corner, i) - slab.first - slab.end) * (slab.spacing / 2);
        samples.points.set(i, {position.x, 0, position.y});
    }
    Vec3Batch normals{};
    normals.y.fill(1);
    slab.relief.apply(normals, samples);
    slab.craters.apply(samples);
    samples.points.y = samples.height;
    return samples;
}

void bake_slab_tile(const Slab& slab, const glm::ivec2& corner,
                    const std::function<void(const SlabTexel&)>& store) {
    const SkinSamples samples = slab_samples(slab, corner);
    std::vector<int> baked;
    Vec3Batch normals{};
    SurfaceGeometry geometry{};
    geometry.normal_y.fill(slab.normal_y);
    for (int i = 0; i < batch_size; ++i) {
        const glm::ivec2 texel = texel_of(corner, i);
        if (is_on_tile_border(i) || texel.x >= slab.end.x || texel.y >= slab.end.y) continue;
        baked.push_back(i);
        const auto [normal, curvature] = normal_and_curvature(samples.points, i);
        geometry.curvature[i] = curvature;
        normals.set(i, normal);
    }
    const MaterialBatch material = slab.shader.weathered(samples, geometry);
    for (const int i : baked) store({texel_of(corner, i), samples.height[i], normals[i], material, i});
}

}  // namespace

void bake_slab(const Slab& slab, const std::function<void(const SlabTexel&)>& store) {
    for (int row = slab.first.y; row < slab.end.y; row += bake_tile_step) {
        for (int column = slab.first.x; column < slab.end.x; column += bake_tile_step)
            bake_slab_tile(slab, {column, row}, store);
    }
}

}  // namespace tafoni::rock
