// No ray tracing is needed: the skin is evaluated directly along the ray from the rock's centre through each
// texel, and normals are finite differences of neighbouring texels. Texels just outside a UV chart continue
// along the surface, so seams do not show.
//
// Texels are baked in square tiles, each one batch of samples. A texel's owner is the mesh triangle that
// covers it. The fresh-break patch is a spare rectangle of the maps that shows the stone's interior, for the
// inner faces of fragments. The skin is defined in the body frame, where the rock is roughly a unit ball; the
// stretched body frame scales that to the rock's proportions.
#include "rock/bake.h"

#include "asset/detail.h"
#include "core/math.h"
#include "core/simd_for.h"
#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/shading.h"
#include "geometry/texels.h"

#include <cassert>

namespace tafoni::rock {
namespace {

/// Width of the gutter of texels evaluated beyond a chart. The outermost serves only for finite differences.
constexpr int chart_gutter = 3;
/// The owner of the texels of the fresh-break patch. Any smaller owner is a triangle index.
constexpr std::uint32_t fresh_owner = no_owner - 1;
/// In the stretched body frame: roughly the length of skin that the maps' width spans, and the longer side of
/// the fresh-break patch.
constexpr float skin_length_per_map = 3.6F;
constexpr double fresh_patch_length = 1.9;

class TextureBaker {
public:
    /// Scratch memory per texel, for `owners_` and `source_texels_`.
    static constexpr std::size_t working_bytes = 2 * sizeof(std::uint32_t);

    TextureBaker(const RockLod& lod, const Skin& skin, const RockShader& shader, int pixels)
        : lod_(lod),
          skin_(skin),
          shader_(shader),
          pixels_(pixels),
          owners_(texel_owners(lod.mesh, pixels)),
          to_body_(math::inverse(lod.body_to_mesh.linear)),
          normal_matrix_(glm::transpose(to_body_)),
          spacing_(skin_length_per_map / static_cast<float>(pixels)),
          fresh_low_(lod.fresh_uvs.low * static_cast<double>(pixels)),
          fresh_high_(lod.fresh_uvs.high * static_cast<double>(pixels)),
          maps_(pixels),
          source_texels_(pixels, pixels, no_owner) {
        // Mark the fresh-break patch, and then grow it and every chart by a gutter.
        for (int row = fresh_low_.y; row <= fresh_high_.y; ++row)
            std::fill(&owners_(fresh_low_.x, row), &owners_(fresh_high_.x, row) + 1, fresh_owner);
        dilate_owners(owners_, chart_gutter);
    }

    /// Bakes the tile whose first baked texel is `corner`. Different tiles may be baked concurrently.
    void bake_tile(const glm::ivec2& corner) {
        const auto owner_of = [&](const glm::ivec2& texel) {
            return glm::all(glm::lessThan(glm::uvec2(texel), glm::uvec2(pixels_))) ? owners_(texel.x, texel.y)
                                                                                   : no_owner;
        };
        const BakeTile on_skin(corner,
                               [&](const glm::ivec2& texel) { return owner_of(texel) < fresh_owner; });
        if (on_skin.baked() > 0) bake_skin(on_skin);
        if (glm::any(glm::lessThan(corner + bake_tile_side, fresh_low_ - chart_gutter)) ||
            glm::any(glm::greaterThan(corner, fresh_high_ + chart_gutter)))
            return;
        const BakeTile on_patch(corner,
                                [&](const glm::ivec2& texel) { return owner_of(texel) == fresh_owner; });
        if (on_patch.baked() > 0) bake_fresh_break(on_patch);
    }

    /// Dilates the baked texels over the rest of each map, so that mipmaps blend in no background colour.
    PbrMaps finish() && {
        dilate_owners(source_texels_, pixels_);
        for (std::uint32_t i = 0; i < source_texels_.size(); ++i) {
            const std::uint32_t source = source_texels_.data()[i];
            if (source == i) continue;
            for (Image* map : {&maps_.albedo, &maps_.normal, &maps_.orm})
                map->data()[i] = map->data()[source];
        }
        return std::move(maps_);
    }

private:
    /// The mesh behind each sample of a tile. The vectors are interpolated, and not normalised.
    struct MeshSamples {
        Vec3Batch positions;
        Vec3Batch normals;
        Vec3Batch tangents;
    };

    [[nodiscard]] glm::vec2 uv_of(const glm::ivec2& texel) const {
        return (glm::vec2(texel) + 0.5F) / static_cast<float>(pixels_);
    }

    [[nodiscard]] MeshSamples mesh_samples(const BakeTile& tile) const {
        const Mesh& mesh = lod_.mesh;
        const auto owner_of = [&](int sample) { return owners_(tile.texel(sample).x, tile.texel(sample).y); };
        MeshSamples samples;
        // Each run of samples on one triangle is a vector or more. The next run overwrites any excess.
        for (int first = 0, end = 0; first < tile.samples(); first = end) {
            const std::uint32_t owner = owner_of(first);
            while (end < tile.samples() && owner_of(end) == owner) ++end;
            const auto& [a, b, c] = mesh.triangles[owner];
            const UvTriangle corners(mesh, mesh.triangles[owner]);
            const glm::mat3 positions(mesh.positions[a], mesh.positions[b], mesh.positions[c]);
            const glm::mat3 normals(mesh.normals[a], mesh.normals[b], mesh.normals[c]);
            const glm::mat3 tangents(mesh.tangents[a], mesh.tangents[b], mesh.tangents[c]);
            simd_for(std::min(in_whole_vectors(end - first), tile.samples() - first), [&, first](int offset) {
                const int i = first + offset;
                const glm::vec3 weights = corners.barycentrics(uv_of(tile.texel(i)));
                samples.positions.set(i, positions * weights);
                // In a gutter, the position goes on beyond the triangle, but the tangent frame does not.
                const glm::vec3 inside = {math::max(weights.x, 0.0F), math::max(weights.y, 0.0F),
                                          math::max(weights.z, 0.0F)};
                samples.normals.set(i, normals * inside);
                samples.tangents.set(i, tangents * inside);
            });
        }
        return samples;
    }

    void bake_skin(const BakeTile& tile) {
        const MeshSamples mesh = mesh_samples(tile);
        const glm::vec3 offset = lod_.body_to_mesh.offset;
        Vec3Batch rays;
        rays.count = tile.samples();
        simd_for(rays.count, [&](int i) {
            rays.set(i, math::normalize(to_body_ * (mesh.positions[i] - offset) / skin_.stretch()));
        });
        SkinSamples samples = skin_.sample(rays, spacing_);
        SurfaceGeometry geometry;
        Vec3Batch normals = tile.differentiate(samples.points, geometry.curvature);
        simd_for(normals.count, [&](int i) {
            const glm::vec3 normal = math::normalize(normal_matrix_ * normals[i]);
            geometry.normal_y[i] = normal.y;
            // To tangent space as `PbrMaps` takes it: X along the tangent, and Y along the mesh's normal.
            const glm::vec3 up = math::normalize(mesh.normals[i]);
            const glm::vec3 tangent = perpendicular_to(up, mesh.tangents[i]);
            normals.set(i, {math::dot(tangent, normal), math::dot(up, normal),
                            math::dot(math::cross(tangent, up), normal)});
        });
        store(tile, normals, shader_.weathered(samples, geometry));
    }

    /// Bakes a flat, freshly broken face.
    void bake_fresh_break(const BakeTile& tile) {
        const auto& [low, high] = lod_.fresh_uvs;
        const auto scale = static_cast<float>(fresh_patch_length / std::max(high.x - low.x, high.y - low.y));
        Vec3Batch points;
        points.count = tile.samples();
        for (int i = 0; i < points.count; ++i) {
            const glm::vec2 position = (uv_of(tile.texel(i)) - glm::vec2((low + high) / 2.0)) * scale;
            points.set(i, {position.x, 0, position.y});
        }
        SkinSamples samples = skin_.sample_fresh_break(points, scale / static_cast<float>(pixels_));
        SurfaceGeometry geometry;
        const Vec3Batch normals = tile.differentiate(samples.points, geometry.curvature);
        geometry.normal_y = normals.y;
        store(tile, normals, shader_.fresh(samples, geometry));
    }

    void store(const BakeTile& tile, const Vec3Batch& normals, const MaterialBatch& material) {
        maps_.store(tile, normals, material);
        for (int i = 0; i < tile.baked(); ++i) {
            const glm::ivec2 texel = tile.texel(i);
            source_texels_(texel.x, texel.y) = texel.x + texel.y * pixels_;
        }
    }

    const RockLod& lod_;
    const Skin& skin_;
    const RockShader& shader_;
    int pixels_;  ///< The maps' width.
    /// The triangle that each texel belongs to, or `fresh_owner`, or `no_owner`.
    Grid<std::uint32_t> owners_;
    glm::mat3 to_body_;        ///< From the mesh's space to the stretched body frame.
    glm::mat3 normal_matrix_;  ///< Takes normals the other way.
    /// Approximate distance on the skin between neighbouring texels.
    float spacing_;
    glm::ivec2 fresh_low_;  ///< The first and last texels of the fresh-break patch.
    glm::ivec2 fresh_high_;
    PbrMaps maps_;
    /// For each texel, the index of the baked texel that it copies.
    Grid<std::uint32_t> source_texels_;
};

}  // namespace

std::size_t bytes_to_paint(int pixels) {
    return (PbrMaps::texel_bytes + TextureBaker::working_bytes) * pixels * pixels;
}

PbrMaps bake(const RockLod& lod, const Skin& skin, const RockShader& shader, int pixels,
             const Context& context) {
    assert(pixels >= min_pixels);
    require_memory_to_bake(pixels, TextureBaker::working_bytes, context);
    TextureBaker baker(lod, skin, shader, pixels);
    const int tiles = (pixels + bake_tile_step - 1) / bake_tile_step;
    parallel_stage(context, "painting", std::size_t{1} * tiles * tiles, tiles, [&](std::size_t tile) {
        baker.bake_tile(glm::ivec2(tile % tiles, tile / tiles) * bake_tile_step);
    });
    return std::move(baker).finish();
}

}  // namespace tafoni::rock
