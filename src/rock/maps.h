// What painting a rock's maps and painting swatches share. A batch of samples is a square tile of texels.
#pragma once

#include <tafoni/core/context.h>

#include "rock/paint.h"

namespace tafoni::rock {

/// All but a tile's rim is painted.
inline constexpr int tile_side = 32;
inline constexpr int tile_step = tile_side - 2;
static_assert(tile_side * tile_side == batch_size);

/// Of sample `i` of the tile whose first painted texel is `corner`.
inline glm::ivec2 texel_of(const glm::ivec2& corner, int i) {
    return corner + glm::ivec2(i % tile_side, i / tile_side) - 1;
}

inline bool is_on_rim(int i) {
    return i < tile_side || i >= batch_size - tile_side || (i + 1) % tile_side < 2;
}

/// The normal, and the curvature as `Slopes` has it, of a sample that is not on the rim.
std::pair<glm::vec3, float> shape_at(const Vectors& points, int i);

/// Refuses `Maps` that would not fit the budget, together with `working_bytes` for each texel.
void require_memory_to_paint(int pixels, std::size_t working_bytes, const Context& context);

struct Maps {
    static constexpr std::size_t texel_bytes = 3 * sizeof(Pixel);

    explicit Maps(int pixels) : albedo(pixels, pixels), normal(pixels, pixels), orm(pixels, pixels) {}

    /// With the mesh's normal up and its tangent east.
    void store_normal(const glm::ivec2& texel, const glm::vec3& direction);
    void store_coat(const glm::ivec2& texel, const Coat& coat, int i);

    /// A flat one has no normal map.
    Material material(bool flat) &&;

    Image albedo;
    Image normal;
    Image orm;
};

}  // namespace tafoni::rock
