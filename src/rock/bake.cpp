// No ray is traced. The ray from the rock's centre through a texel is all that the skin needs, and its normal
// follows from the texels round it. Texels just outside a chart carry on along the surface, so seams do not
// show.
#include "rock/bake.h"

#include "core/work.h"
#include "geometry/shading.h"
#include "geometry/texels.h"
#include "rock/detail.h"

#include <glm/matrix.hpp>

namespace tafoni::rock {
namespace {

/// Texels that are evaluated beyond a chart. The last serves only as a neighbour.
constexpr int apron = 3;
constexpr std::uint32_t fresh_owner = no_owner - 1;
/// In the stretched body frame: about how much of the skin the maps' width spans, and the longer side of the
/// fresh break.
constexpr float skin_span = 3.6F;
constexpr double fresh_span = 1.9;

class Baker {
public:
    /// For each texel: its owner and its source.
    static constexpr std::size_t working_bytes = 2 * sizeof(std::uint32_t);

    Baker(const Level& level, const Skin& skin, const Painter& painter, int pixels)
        : level_(level),
          skin_(skin),
          painter_(painter),
          pixels_(pixels),
          owners_(texel_owners(level.mesh, pixels)),
          to_body_(glm::inverse(level.placing.linear)),
          normal_matrix_(glm::transpose(to_body_)),
          spacing_(skin_span / static_cast<float>(pixels)),
          maps_(pixels),
          sources_(pixels, pixels, no_owner) {
        const glm::ivec2 low = level.fresh_uvs.low * static_cast<double>(pixels);
        const glm::ivec2 high = level.fresh_uvs.high * static_cast<double>(pixels);
        for (int row = low.y; row <= high.y; ++row)
            std::fill(&owners_(low.x, row), &owners_(high.x, row) + 1, fresh_owner);
        spread_owners(owners_, apron);
    }

    /// Tiles may be painted on any threads.
    void paint_tile(const glm::ivec2& corner) {
        Owners owners;
        for (int i = 0; i < batch_size; ++i) {
            const glm::ivec2 texel = texel_of(corner, i);
            const bool on_map = std::min(texel.x, texel.y) >= 0 && std::max(texel.x, texel.y) < pixels_;
            owners[i] = on_map ? owners_(texel.x, texel.y) : no_owner;
        }
        if (std::ranges::min(owners) < fresh_owner) paint(corner, owners, false);
        if (std::ranges::find(owners, fresh_owner) != owners.end()) paint(corner, owners, true);
    }

    /// Fills the rest from the nearest painted texels, so that no mipmap blends in anything foreign.
    Maps finish() && {
        spread_owners(sources_, pixels_);
        for (Image* map : {&maps_.albedo, &maps_.normal, &maps_.orm}) {
            for (std::size_t i = 0; i < map->size(); ++i) map->data()[i] = map->data()[sources_.data()[i]];
        }
        return std::move(maps_);
    }

private:
    using Owners = std::array<std::uint32_t, batch_size>;

    [[nodiscard]] glm::vec2 uv_of(const glm::ivec2& texel) const {
        return (glm::vec2(texel) + 0.5F) / static_cast<float>(pixels_);
    }

    template <class T>
    [[nodiscard]] T blended(const std::vector<T>& values, std::uint32_t triangle,
                            const glm::vec3& weights) const {
        const auto& [a, b, c] = level_.mesh.triangles[triangle];
        return values[a] * weights.x + values[b] * weights.y + values[c] * weights.z;
    }

    [[nodiscard]] Samples skin_samples(const glm::ivec2& corner, const Owners& owners,
                                       Vectors& weights) const {
        // Texels that lie in no chart repeat a ray of the tile, which keeps the batch close together.
        Vectors rays;
        const auto first =
            std::ranges::find_if(owners, [](std::uint32_t owner) { return owner < fresh_owner; }) -
            owners.begin();
        for (int count = 0, i = static_cast<int>(first); count < batch_size;
             ++count, i = (i + 1) % batch_size) {
            if (owners[i] >= fresh_owner) {
                rays.set(i, rays[static_cast<int>(first)]);
                continue;
            }
            weights.set(
                i, weights_at(level_.mesh, level_.mesh.triangles[owners[i]], uv_of(texel_of(corner, i))));
            const glm::vec3 point = blended(level_.mesh.positions, owners[i], weights[i]);
            rays.set(i,
                     glm::normalize(to_body_ * (point - glm::vec3(level_.placing.offset)) / skin_.stretch()));
        }
        return skin_.along(rays, spacing_);
    }

    [[nodiscard]] Samples fresh_samples(const glm::ivec2& corner) const {
        const auto& [low, high] = level_.fresh_uvs;
        const auto scale = static_cast<float>(fresh_span / std::max(high.x - low.x, high.y - low.y));
        Vectors points;
        for (int i = 0; i < batch_size; ++i) {
            const glm::vec2 place = (uv_of(texel_of(corner, i)) - glm::vec2((low + high) / 2.0)) * scale;
            points.set(i, {place.x, 0, place.y});
        }
        return skin_.broken_at(points, scale / static_cast<float>(pixels_));
    }

    /// With the mesh's normal up and its tangent east, as `Maps` wants it.
    [[nodiscard]] glm::vec3 on_mesh(const glm::vec3& normal, std::uint32_t triangle,
                                    glm::vec3 weights) const {
        weights = glm::max(weights, 0.0F);
        const glm::vec3 up = glm::normalize(blended(level_.mesh.normals, triangle, weights));
        const glm::vec3 east = square_to(up, glm::vec3(blended(level_.mesh.tangents, triangle, weights)));
        return normal * glm::mat3(east, up, glm::cross(east, up));
    }

    void paint(const glm::ivec2& corner, const Owners& owners, bool fresh) {
        Vectors weights;
        const Samples samples = fresh ? fresh_samples(corner) : skin_samples(corner, owners, weights);
        const auto is_ours = [&](int i) {
            return fresh ? owners[i] == fresh_owner : owners[i] < fresh_owner;
        };
        std::vector<int> painted;
        Slopes slopes{};
        for (int i = 0; i < batch_size; ++i) {
            if (is_on_rim(i) || !is_ours(i) || !is_ours(i - 1) || !is_ours(i + 1) ||
                !is_ours(i - tile_side) || !is_ours(i + tile_side))
                continue;
            painted.push_back(i);
            auto [normal, curvature] = shape_at(samples.points, i);
            slopes.curvature[i] = curvature;
            if (!fresh) normal = glm::normalize(normal_matrix_ * normal);
            slopes.upness[i] = normal.y;
            if (!fresh) normal = on_mesh(normal, owners[i], weights[i]);
            maps_.store_normal(texel_of(corner, i), normal);
        }
        const Coat coat = fresh ? painter_.fresh(samples, slopes) : painter_.weathered(samples, slopes);
        for (const int i : painted) store(texel_of(corner, i), coat, i);
    }

    void store(const glm::ivec2& texel, const Coat& coat, int i) {
        maps_.store_coat(texel, coat, i);
        sources_(texel.x, texel.y) = texel.x + texel.y * pixels_;
    }

    const Level& level_;
    const Skin& skin_;
    const Painter& painter_;
    int pixels_;
    Grid<std::uint32_t> owners_;
    glm::mat3 to_body_;
    glm::mat3 normal_matrix_;
    /// Roughly, between texels on the skin.
    float spacing_;
    Maps maps_;
    /// For each texel, the index of the painted one that it shows.
    Grid<std::uint32_t> sources_;
};

}  // namespace

std::size_t bytes_to_paint(int pixels) {
    return (Maps::texel_bytes + Baker::working_bytes) * pixels * pixels;
}

Maps bake(const Level& level, const Skin& skin, const Painter& painter, int pixels, const Context& context) {
    require_memory_to_paint(pixels, Baker::working_bytes, context);
    Baker baker(level, skin, painter, pixels);
    const int tiles = (pixels + tile_step - 1) / tile_step;
    parallel_stage(context, "painting", std::size_t{1} * tiles * tiles, tiles, [&](std::size_t tile) {
        baker.paint_tile(glm::ivec2(tile % tiles, tile / tiles) * tile_step);
    });
    return std::move(baker).finish();
}

}  // namespace tafoni::rock
