// A rock's PBR texture maps, and the helpers for filling them. Maps are baked in square tiles of texels,
// each of which is one SIMD batch of surface samples, in row-major order.
#pragma once

#include <tafoni/core/context.h>

#include "rock/paint.h"

namespace tafoni::rock {

/// Tiles overlap: the one-texel border serves only for finite differences, and is not baked.
inline constexpr int bake_tile_side = 32;
inline constexpr int bake_tile_step = bake_tile_side - 2;
static_assert(bake_tile_side * bake_tile_side == batch_size);

/// The texel of sample `i` in the tile whose first baked texel is `corner`.
inline glm::ivec2 texel_of(const glm::ivec2& corner, int i) {
    return corner + glm::ivec2(i % bake_tile_side, i / bake_tile_side) - 1;
}

/// Whether sample `i` is in the tile's first or last row, or its first or last column.
inline bool is_on_tile_border(int i) {
    return i < bake_tile_side || i >= batch_size - bake_tile_side || (i + 1) % bake_tile_side < 2;
}

/// The normal and curvature at sample `i`, which must be off the tile's border, by finite differences.
/// Curvature is -1 in a sharp groove, 0 on a flat, and 1 on a sharp ridge.
std::pair<glm::vec3, float> normal_and_curvature(const Vec3Batch& points, int i);

/// Throws unless `PbrMaps`, plus `working_bytes` per texel, fit the memory budget.
void require_memory_to_bake(int pixels, std::size_t working_bytes, const Context& context);

/// Square maps of sRGB albedo, tangent-space normals, and ORM (occlusion, roughness, metalness).
struct PbrMaps {
    static constexpr std::size_t texel_bytes = 3 * sizeof(Pixel);

    explicit PbrMaps(int pixels) : albedo(pixels, pixels), normal(pixels, pixels), orm(pixels, pixels) {}

    /// `direction` is in tangent space, with X along the tangent and Y along the mesh's normal.
    void store_normal(const glm::ivec2& texel, const glm::vec3& direction);
    /// Stores sample `i` of `material` in the albedo and ORM maps.
    void store_material(const glm::ivec2& texel, const MaterialBatch& material, int i);

    /// Moves the maps into a material. A `flat` material has no normal map.
    Material material(bool flat) &&;

    Image albedo;
    Image normal;
    Image orm;
};

}  // namespace tafoni::rock
