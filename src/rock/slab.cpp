#include "rock/slab.h"

namespace tafoni::rock {
namespace {

/// How weathered a slab looks, from 0 for fresh to 1 for long exposed.
constexpr float slab_age = 0.42F;

SkinSamples slab_samples(const Slab& slab, const BakeTile& tile) {
    SkinSamples samples = {.spacing = slab.spacing};
    samples.points.count = tile.samples();
    samples.age.fill(slab_age);
    for (int i = 0; i < tile.samples(); ++i) {
        const glm::vec2 position = glm::vec2(2 * tile.texel(i) - slab.first - slab.end) * (slab.spacing / 2);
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
                    const std::function<void(const SlabTile&)>& store) {
    const BakeTile tile(
        corner, [&](const glm::ivec2& texel) { return texel.x <= slab.end.x && texel.y <= slab.end.y; });
    SkinSamples samples = slab_samples(slab, tile);
    SurfaceGeometry geometry;
    geometry.normal_y.fill(slab.normal_y);
    const Vec3Batch normals = tile.differentiate(samples.points, geometry.curvature);
    store({tile, samples.height, normals, slab.shader.weathered(samples, geometry)});
}

}  // namespace

void bake_slab(const Slab& slab, const std::function<void(const SlabTile&)>& store) {
    for (int row = slab.first.y; row < slab.end.y; row += bake_tile_step) {
        for (int column = slab.first.x; column < slab.end.x; column += bake_tile_step)
            bake_slab_tile(slab, {column, row}, store);
    }
}

}  // namespace tafoni::rock
