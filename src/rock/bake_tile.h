// Maps are baked in square tiles of texels, each of which is one batch of surface samples.
#pragma once

#include "rock/paint.h"

namespace tafoni::rock {

/// Tiles overlap: the one-texel border serves only for finite differences, and is not baked.
inline constexpr int bake_tile_side = 32;
inline constexpr int bake_tile_step = bake_tile_side - 2;
static_assert(bake_tile_side * bake_tile_side == batch_size);

/// The texels of a tile that lie on one surface, in the order of their samples. First come those that are
/// baked, whose four neighbours lie on it too.
class BakeTile {
public:
    /// `corner` is the first texel inside the border.
    template <class IsOnSurface>
    BakeTile(const glm::ivec2& corner, const IsOnSurface& is_on_surface) : first_(corner - 1) {
        Rows rows{};
        for (int row = 0; row < bake_tile_side; ++row) {
            for (int column = 0; column < bake_tile_side; ++column)
                rows[row] |= std::uint32_t{is_on_surface(first_ + glm::ivec2(column, row))} << column;
        }
        list_cells(rows);
    }

    /// How many samples are baked.
    [[nodiscard]] int baked() const { return baked_; }
    /// How many are needed, in whole vectors. The last texel is repeated to fill them.
    [[nodiscard]] int samples() const { return samples_; }
    [[nodiscard]] glm::ivec2 texel(int sample) const {
        return first_ + glm::ivec2(cells_[sample] % bake_tile_side, cells_[sample] / bake_tile_side);
    }

    /// Sets the curvature of the baked samples by finite differences, and returns their normals. The rest of
    /// `points` is then of no use, and is dropped.
    Vec3Batch differentiate(Vec3Batch& points, FloatBatch& curvature) const;

private:
    /// A bit for each texel.
    using Rows = std::array<std::uint32_t, bake_tile_side>;

    void list_cells(const Rows& on_surface);

    glm::ivec2 first_;
    std::array<std::uint32_t, batch_size> cells_;  ///< Each sample's row-major place in the tile.
    int baked_ = 0;
    int samples_ = 0;
};

}  // namespace tafoni::rock
