#include "rock/bake_tile.h"

#include "core/simd_for.h"
#include "core/vector_math.h"

#include <algorithm>
#include <bit>

namespace tafoni::rock {
namespace {

/// The angle between neighbouring texels, in radians, that gives a curvature of 0.5.
constexpr float half_curvature_angle = 0.5F;

/// The normal and curvature at each point of a whole tile but those of its first and last rows.
void differentiate_tile(const Vec3Batch& points, Vec3Batch& normals, FloatBatch& curvature) {
    simd_for(batch_size - 2 * bake_tile_side, [&](int inner) {
        const int i = inner + bake_tile_side;
        const glm::vec3 east = points[i + 1] - points[i - 1];
        const glm::vec3 south = points[i + bake_tile_side] - points[i - bake_tile_side];
        const glm::vec3 area_normal = math::cross(south, east);
        const float area = math::length(area_normal);
        const glm::vec3 normal = area_normal / area;
        // The discrete Laplacian, negated so that it points outwards on a ridge.
        const glm::vec3 laplacian = 4.0F * points[i] - points[i + 1] - points[i - 1] -
                                    points[i + bake_tile_side] - points[i - bake_tile_side];
        // The angle by which the surface turns from one texel to the next, squashed below into -1 to 1.
        const float angle = 2 * math::dot(laplacian, normal) / std::sqrt(area);
        const bool has_area = area > 0;
        normals.set(i, {has_area ? normal.x : 0, has_area ? normal.y : 1, has_area ? normal.z : 0});
        curvature[i] = has_area ? angle / (std::abs(angle) + half_curvature_angle) : 0;
    });
}

}  // namespace

void BakeTile::list_cells(const Rows& on_surface) {
    int count = 0;
    const auto append = [&](const Rows& chosen) {
        for (int row = 0; row < bake_tile_side; ++row) {
            for (std::uint32_t bits = chosen[row]; bits != 0; bits &= bits - 1)
                cells_[count++] = row * bake_tile_side + std::countr_zero(bits);
        }
    };
    Rows baked{};
    Rows around = on_surface;
    for (int row = 1; row + 1 < bake_tile_side; ++row) {
        const std::uint32_t own = on_surface[row];
        baked[row] = own & own << 1 & own >> 1 & on_surface[row - 1] & on_surface[row + 1];
        around[row] &= ~baked[row];
    }
    append(baked);
    baked_ = count;
    if (baked_ == 0) return;
    append(around);
    samples_ = in_whole_vectors(count);
    std::fill(cells_.begin() + count, cells_.begin() + samples_, cells_[count - 1]);
}

Vec3Batch BakeTile::differentiate(Vec3Batch& points, FloatBatch& curvature) const {
    Vec3Batch in_tile{};
    for (int i = 0; i < samples_; ++i) in_tile.set(static_cast<int>(cells_[i]), points[i]);
    Vec3Batch tile_normals{};
    FloatBatch tile_curvature{};
    differentiate_tile(in_tile, tile_normals, tile_curvature);

    Vec3Batch normals;
    normals.count = points.count = in_whole_vectors(baked_);
    for (int i = 0; i < normals.count; ++i) {
        const auto cell = static_cast<int>(cells_[std::min(i, baked_ - 1)]);
        normals.set(i, tile_normals[cell]);
        curvature[i] = tile_curvature[cell];
    }
    return normals;
}

}  // namespace tafoni::rock
