#include "io/splat_pieces.h"

#include <tafoni/core/bounds.h>

#include "asset/mean_color.h"
#include "asset/srgb.h"
#include "core/fail.h"
#include "core/work.h"
#include "geometry/meshes.h"
#include "geometry/shading.h"
#include "geometry/vectors.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni::io {
namespace {

/// A vertex colour is at most 1, so a piece's grey albedo is brighter than its material, by this factor
/// within these limits. Brighter still, its highlights would be clipped.
constexpr float albedo_headroom = 1.3F;
constexpr Range grey_albedos = {0.4, 0.92};
/// A triangle whose normal has less upward component than this is textured from the side.
constexpr double min_top_normal = 0.6;
constexpr std::uint32_t not_copied = ~0U;

/// The directions of growing U and V: from above, and on cliffs that face along X and along Z.
struct TileProjection {
    glm::vec3 right;
    glm::vec3 down;
};
constexpr std::array<TileProjection, 3> projections = {
    {{{1, 0, 0}, {0, 0, 1}}, {{0, 0, 1}, {0, -1, 0}}, {{1, 0, 0}, {0, -1, 0}}}};

std::size_t projection_of(const Mesh& mesh, const Triangle& triangle) {
    const glm::dvec3 normal = glm::abs(area_normal(mesh, triangle));
    if (normal.y >= min_top_normal * math::length(normal)) return 0;
    return normal.x > normal.z ? 1 : 2;
}

template <class T>
const T& texel_at(const Grid<T>& map, const glm::vec2& uv) {
    const glm::ivec2 size = {map.width(), map.height()};
    const glm::ivec2 texel = glm::clamp(glm::ivec2(uv * glm::vec2(size)), glm::ivec2(0), size - 1);
    return map(texel.x, texel.y);
}

/// The triangles of each tiling. A triangle has that of two of its corners, or else of its first.
std::vector<std::vector<Triangle>> triangles_by_tiling(const Mesh& mesh, const Splat& splat) {
    std::vector<std::vector<Triangle>> groups(splat.tilings.size());
    for (const Triangle& triangle : mesh.triangles) {
        const auto index_at = [&](int corner) { return texel_at(splat.indices, mesh.uvs[triangle[corner]]); };
        const std::size_t index = index_at(1) == index_at(2) ? index_at(1) : index_at(0);
        if (index >= groups.size() || !splat.tilings[index].material.albedo)
            fail(ErrorKind::bad_value, "The splat map names tiling {}, which has no albedo. Give it one.",
                 index);
        groups[index].push_back(triangle);
    }
    return groups;
}

class PieceBuilder {
public:
    PieceBuilder(const Mesh& ground, const Image& albedo, const Splat::Tiling& tiling,
                 const glm::dvec3& origin)
        : ground_(ground),
          albedo_(albedo),
          tile_size_(tiling.size),
          offset_(glm::mod(origin, tiling.size)),
          grey_(static_cast<float>(
              std::clamp<double>(albedo_headroom * max_component(mean_color(*tiling.material.albedo)),
                                 grey_albedos.low, grey_albedos.high))),
          copies_(projections.size() * ground.positions.size(), not_copied),
          piece_{.material = tiling.material} {
        piece_.material.is_tileable = true;
        Image detail = *tiling.material.albedo;
        match_mean_color(glm::vec3(grey_), detail);
        piece_.material.albedo = std::make_shared<const Image>(std::move(detail));
    }

    void add(Triangle triangle) {
        const std::size_t projection = projection_of(ground_, triangle);
        for (std::uint32_t& vertex : triangle) {
            std::uint32_t& copy = copies_[projection * ground_.positions.size() + vertex];
            if (copy == not_copied) copy = add_vertex(vertex, projections[projection]);
            vertex = copy;
        }
        piece_.mesh.triangles.push_back(triangle);
    }

    SplatPiece finish() && { return std::move(piece_); }

private:
    std::uint32_t add_vertex(std::uint32_t vertex, const TileProjection& projection) {
        Mesh& mesh = piece_.mesh;
        const glm::vec3& normal = mesh.normals.emplace_back(ground_.normals[vertex]);
        const glm::vec3 in_tiles =
            (glm::dvec3(mesh.positions.emplace_back(ground_.positions[vertex])) + offset_) / tile_size_;
        mesh.uvs.emplace_back(math::dot(in_tiles, projection.right), math::dot(in_tiles, projection.down));
        const glm::vec3 tangent = perpendicular_to(normal, projection.right);
        // A cliff that faces the other way sees the texture mirrored.
        mesh.tangents.emplace_back(tangent,
                                   math::dot(math::cross(normal, tangent), projection.down) <= 0 ? 1 : -1);
        mesh.colors.push_back(glm::min(linear_rgb(texel_at(albedo_, ground_.uvs[vertex])) / grey_, 1.0F));
        return static_cast<std::uint32_t>(mesh.positions.size() - 1);
    }

    const Mesh& ground_;
    const Image& albedo_;
    double tile_size_;
    glm::dvec3 offset_;  ///< The mesh's origin within a tile.
    float grey_;         ///< The mean of the piece's albedo.
    /// For each projection and vertex of the ground, its copy in the piece.
    std::vector<std::uint32_t> copies_;
    SplatPiece piece_;
};

}  // namespace

std::vector<SplatPiece> splat_pieces(const Mesh& mesh, const Material& material, const glm::dvec3& origin,
                                     const Context& context) {
    const Splat splat = material.splat(context);
    const std::vector<std::vector<Triangle>> groups = triangles_by_tiling(mesh, splat);
    std::vector<SplatPiece> pieces(groups.size());
    parallel_for(context, groups.size(), [&](std::size_t i) {
        if (groups[i].empty()) return;
        PieceBuilder builder(mesh, *material.albedo, splat.tilings[i], origin);
        for (const Triangle& triangle : groups[i]) builder.add(triangle);
        pieces[i] = std::move(builder).finish();
    });
    std::erase_if(pieces, [](const SplatPiece& piece) { return piece.mesh.triangles.empty(); });
    return pieces;
}

}  // namespace tafoni::io
