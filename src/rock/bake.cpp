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
          maps_(pixels),
          source_texels_(pixels, pixels, no_owner) {
        // Mark the fresh-break patch, and then grow it and every chart by a gutter.
        const glm::ivec2 low = lod.fresh_uvs.low * static_cast<double>(pixels);
        const glm::ivec2 high = lod.fresh_uvs.high * static_cast<double>(pixels);
        for (int row = low.y; row <= high.y; ++row)
            std::fill(&owners_(low.x, row), &owners_(high.x, row) + 1, fresh_owner);
        dilate_owners(owners_, chart_gutter);
    }

    /// Bakes the tile whose first baked texel is `corner`. Different tiles may be baked concurrently.
    void bake_tile(const glm::ivec2& corner) {
        Owners owners;
        for (int i = 0; i < batch_size; ++i) {
            const glm::ivec2 texel = texel_of(corner, i);
            const bool on_map = std::min(texel.x, texel.y) >= 0 && std::max(texel.x, texel.y) < pixels_;
            owners[i] = on_map ? owners_(texel.x, texel.y) : no_owner;
        }
        // One pass for the texels of triangles, and one for those of the fresh-break patch.
        if (std::ranges::min(owners) < fresh_owner) bake_pass(corner, owners, false);
        if (std::ranges::find(owners, fresh_owner) != owners.end()) bake_pass(corner, owners, true);
    }

    /// Dilates the baked texels over the rest of each map, so that mipmaps blend in no background colour.
    PbrMaps finish() && {
        dilate_owners(source_texels_, pixels_);
        for (Image* map : {&maps_.albedo, &maps_.normal, &maps_.orm}) {
            for (std::size_t i = 0; i < map->size(); ++i)
                map->data()[i] = map->data()[source_texels_.data()[i]];
        }
        return std::move(maps_);
    }

private:
    using Owners = std::array<std::uint32_t, batch_size>;

    [[nodiscard]] glm::vec2 uv_of(const glm::ivec2& texel) const {
        return (glm::vec2(texel) + 0.5F) / static_cast<float>(pixels_);
    }

    /// Barycentric interpolation of a vertex attribute.
    template <class T>
    [[nodiscard]] T interpolate(const std::vector<T>& values, std::uint32_t triangle,
                                const glm::vec3& weights) const {
        const auto& [a, b, c] = lod_.mesh.triangles[triangle];
        return values[a] * weights.x + values[b] * weights.y + values[c] * weights.z;
    }

    /// Samples the skin behind each texel of a tile, and stores the texels' barycentric coordinates in
    /// `weights`.
    [[nodiscard]] SkinSamples skin_samples(const glm::ivec2& corner, const Owners& owners,
                                           Vec3Batch& weights) const {
        // Every lane needs a ray. A texel with no triangle copies the first ray that has one, since rays that
        // stay close together let the skin skip distant cuts and craters.
        Vec3Batch rays;
        const auto first =
            std::ranges::find_if(owners, [](std::uint32_t owner) { return owner < fresh_owner; }) -
            owners.begin();
        assert(first < batch_size);
        // Start at `first` and wrap round, so that its ray is set before it is copied.
        for (int count = 0, i = static_cast<int>(first); count < batch_size;
             ++count, i = (i + 1) % batch_size) {
            if (owners[i] >= fresh_owner) {
                rays.set(i, rays[static_cast<int>(first)]);
                continue;
            }
            weights.set(
                i, barycentrics_at(lod_.mesh, lod_.mesh.triangles[owners[i]], uv_of(texel_of(corner, i))));
            const glm::vec3 point = interpolate(lod_.mesh.positions, owners[i], weights[i]);
            rays.set(i, math::normalize(to_body_ * (point - glm::vec3(lod_.body_to_mesh.offset)) /
                                        skin_.stretch()));
        }
        return skin_.sample(rays, spacing_);
    }

    /// Samples a flat, freshly broken face for each texel of a tile.
    [[nodiscard]] SkinSamples fresh_samples(const glm::ivec2& corner) const {
        const auto& [low, high] = lod_.fresh_uvs;
        const auto scale = static_cast<float>(fresh_patch_length / std::max(high.x - low.x, high.y - low.y));
        Vec3Batch points;
        for (int i = 0; i < batch_size; ++i) {
            const glm::vec2 position = (uv_of(texel_of(corner, i)) - glm::vec2((low + high) / 2.0)) * scale;
            points.set(i, {position.x, 0, position.y});
        }
        return skin_.sample_fresh_break(points, scale / static_cast<float>(pixels_));
    }

    /// Converts a normal to tangent space as `PbrMaps` takes it: X along the tangent, Y along the mesh's
    /// normal.
    [[nodiscard]] glm::vec3 to_tangent_space(const glm::vec3& normal, std::uint32_t triangle,
                                             glm::vec3 weights) const {
        weights = glm::max(weights, 0.0F);
        const glm::vec3 up = math::normalize(interpolate(lod_.mesh.normals, triangle, weights));
        const glm::vec3 tangent =
            perpendicular_to(up, glm::vec3(interpolate(lod_.mesh.tangents, triangle, weights)));
        return normal * glm::mat3(tangent, up, math::cross(tangent, up));
    }

    /// Bakes one tile's texels of the fresh-break patch if `fresh`, and those of the skin otherwise.
    void bake_pass(const glm::ivec2& corner, const Owners& owners, bool fresh) {
        Vec3Batch weights;
        const SkinSamples samples = fresh ? fresh_samples(corner) : skin_samples(corner, owners, weights);
        const auto is_in_pass = [&](int i) {
            return fresh ? owners[i] == fresh_owner : owners[i] < fresh_owner;
        };
        std::vector<int> baked;
        SurfaceGeometry geometry{};
        for (int i = 0; i < batch_size; ++i) {
            // Finite differences need a texel and its four neighbours to be on the same surface.
            if (is_on_tile_border(i) || !is_in_pass(i) || !is_in_pass(i - 1) || !is_in_pass(i + 1) ||
                !is_in_pass(i - bake_tile_side) || !is_in_pass(i + bake_tile_side))
                continue;
            baked.push_back(i);
            auto [normal, curvature] = normal_and_curvature(samples.points, i);
            geometry.curvature[i] = curvature;
            if (!fresh) normal = math::normalize(normal_matrix_ * normal);
            geometry.normal_y[i] = normal.y;
            if (!fresh) normal = to_tangent_space(normal, owners[i], weights[i]);
            maps_.store_normal(texel_of(corner, i), normal);
        }
        const MaterialBatch material =
            fresh ? shader_.fresh(samples, geometry) : shader_.weathered(samples, geometry);
        for (const int i : baked) store(texel_of(corner, i), material, i);
    }

    void store(const glm::ivec2& texel, const MaterialBatch& material, int i) {
        maps_.store_material(texel, material, i);
        source_texels_(texel.x, texel.y) = texel.x + texel.y * pixels_;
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
