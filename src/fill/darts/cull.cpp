// Each obstacle is reduced to two concentric balls. No dart within the inner ball is valid, and no shape
// whose dart is beyond the outer ball can touch the obstacle. A block is halved recursively, like a k-d tree,
// down to its leaves. A cell wholly inside an inner ball is dropped. Any other cell passes on to its halves
// only the obstacles whose outer balls reach it.
//
// The work is in floats, relative to the block. Inner balls are shrunk and outer balls grown by more than the
// rounding error, so a valid dart is never culled.
#include "fill/darts/cull.h"

#include "core/scratch.h"
#include "core/vector_math.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fill/darts/cull.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using fill::DartFilter;
using fill::DartGrid;
using fill::KdCell;

/// A bound on a coordinate's error, as a fraction of the largest length that goes into it.
constexpr double relative_float_error = 1e-6;

/// A range of rows in the obstacle table.
struct RowRange {
    int first = 0;
    int end = 0;
};

/// Culls one block. `flat` is true for a 2D filling, which lies in the XZ plane.
template <bool flat>
class BlockCuller {
public:
    BlockCuller(std::size_t block, DartFilter& filter)
        : filter_(filter),
          grid_(filter.grid()),
          first_leaf_(grid_.first_leaf(block)),
          leaf_size_(grid_.leaf_size()),
          stride_((filter.obstacles().size() + widest_vector) * (max_depth(grid_.leaves_per_block()) + 1)),
          memory_(stride_ * column_count * sizeof(float)) {}

    /// Fills the obstacle table, and starts the recursion. An obstacle's inner ball is its inscribed ball,
    /// grown by the least room that a new shape needs around its dart (`min_free_radius`). Its outer ball
    /// holds its bounding ball, grown by a new shape's greatest reach (`max_free_radius`).
    void run() {
        const Box box = grid_.box_of(first_leaf_, grid_.leaves_per_block());
        const double extent = math::length(box.size());
        // A dart is tested at the centre of its subcell (a fine division of its leaf), at most this far from
        // its true position.
        const double subcell_radius = math::length(grid_.leaf_size()) / (2 << DartGrid::subcell_bits(flat));
        int row = 0;
        for (const auto& [bounding, inscribed] : filter_.obstacles()) {
            const double error =
                relative_float_error * (extent + bounding.radius + filter_.batch().max_free_radius);
            const glm::vec3 centre = inscribed.centre - box.low;
            const double inner =
                std::max(inscribed.radius + filter_.batch().min_free_radius - error - subcell_radius, 0.0);
            const double centre_offset =
                inscribed.radius < bounding.radius ? math::distance(inscribed.centre, bounding.centre) : 0;
            const double outer = bounding.radius + centre_offset + filter_.batch().max_free_radius + error;
            column(x)[row] = centre.x;
            column(z)[row] = centre.z;
            if (!flat) column(y)[row] = centre.y;
            column(inner_squared)[row] = static_cast<float>(inner * inner);
            column(outer_squared)[row] = static_cast<float>(outer * outer);
            ids()[row] = row;
            ++row;
        }
        visit({0, 0, 0}, grid_.leaves_per_block(), {0, row}, filter_.has_wall());
    }

private:
    /// The obstacle table is a structure of arrays, used as a stack: each level of the recursion appends its
    /// own rows. A row holds an obstacle's centre, its two squared radii and its index in the filter. Y comes
    /// last, since 2D does not use it.
    enum Column { x, z, inner_squared, outer_squared, id, y, column_count };

    static std::size_t max_depth(const glm::uvec3& leaves) {
        return std::bit_width(leaves.x) + std::bit_width(leaves.y) + std::bit_width(leaves.z) + 1;
    }

    [[nodiscard]] float* column(Column which) const {
        return static_cast<float*>(memory_.data()) + which * stride_;
    }
    [[nodiscard]] std::uint32_t* ids() const {
        return static_cast<std::uint32_t*>(memory_.data()) + id * stride_;
    }

    /// Visits the k-d cell of `leaves` that starts at leaf `first`, which is relative to the block.
    /// `parent_rows` are the rows of the obstacles near the parent cell.
    void visit(const glm::ivec3& first, const glm::ivec3& leaves, RowRange parent_rows, bool near_wall) {
        const glm::vec3 half = glm::vec3(leaves) * leaf_size_ * 0.5F;
        RowRange rows = {parent_rows.end, parent_rows.end};
        if (!gather_near_obstacles(glm::vec3(first) * leaf_size_ + half, half, parent_rows, rows.end)) return;
        KdCell cell = {first_leaf_ + first, leaves, {ids() + rows.first, ids() + rows.end}, near_wall};
        if (!filter_.may_have_room(cell)) return;

        // Leaves are nearly cubes, so the axis with the most is the longest.
        const int axis = !flat && leaves.y > std::max(leaves.x, leaves.z) ? 1 : leaves.z > leaves.x ? 2 : 0;
        if (leaves[axis] == 1) return cull_darts(cell, glm::vec3(first) * leaf_size_, rows);
        const glm::ivec3 along(axis == 0, axis == 1, axis == 2);
        const glm::ivec3 lower_half = along * (leaves[axis] / 2);
        const glm::ivec3 upper_half = along * leaves[axis] - lower_half;
        visit(first, leaves - upper_half, rows, cell.near_wall);
        visit(first + lower_half, leaves - lower_half, rows, cell.near_wall);
    }

    /// Appends to the table, at row `end`, the obstacles in `from` that can affect a box, and advances `end`.
    /// Returns false if the box is wholly inside an inner ball.
    HWY_INLINE bool gather_near_obstacles(const glm::vec3& centre, const glm::vec3& half, RowRange from,
                                          int& end) {
        for (int row = from.first; row < from.end; row += lanes) {
            // The squared distances from each obstacle's centre to the box's nearest and farthest points.
            Floats nearest_squared = splat(0);
            Floats farthest_squared = splat(0);
            const auto add_axis = [&](Column axis, float middle, float half_extent) HWY_ATTR {
                const Floats offset = hn::Abs(load(column(axis) + row) - splat(middle));
                const Floats outside = hn::Max(offset - splat(half_extent), splat(0));
                nearest_squared = nearest_squared + outside * outside;
                farthest_squared =
                    farthest_squared + (offset + splat(half_extent)) * (offset + splat(half_extent));
            };
            add_axis(x, centre.x, half.x);
            add_axis(z, centre.z, half.z);
            if (!flat) add_axis(y, centre.y, half.y);
            const auto valid = hn::FirstN(floats, from.end - row);
            if (!hn::AllFalse(floats, hn::And(valid, farthest_squared < load(column(inner_squared) + row))))
                return false;

            // A `LaneCompactor` packs the lanes that its mask selects to the front of a vector.
            const LaneCompactor compact_near(
                hn::And(valid, nearest_squared < load(column(outer_squared) + row)));
            const auto copy = [&](Column which) HWY_ATTR {
                store(compact_near(load(column(which) + row)), column(which) + end);
            };
            copy(x), copy(z), copy(inner_squared), copy(outer_squared);
            if (!flat) copy(y);
            hn::StoreU(compact_near(hn::LoadU(words, ids() + row)), words, ids() + end);
            end += compact_near.count();
        }
        return true;
    }

    /// Generates a leaf's darts, and passes the filter those that lie outside every obstacle's inner ball.
    HWY_INLINE void cull_darts(const KdCell& leaf, const glm::vec3& low, RowRange rows) {
        constexpr int bits = DartGrid::subcell_bits(flat);
        const std::uint64_t key = grid_.key_of(leaf.first);
        const int thrown = grid_.darts_in(key);
        const RowHash hash(key);
        const glm::vec3 subcell = leaf_size_ * (1.0F / (1 << bits));
        const auto coordinate = [&](Words field, int axis) HWY_ATTR {
            return as_signed(hn::And(field, hn::Set(words, (1 << bits) - 1))) * splat(subcell[axis]) +
                   splat(low[axis] + subcell[axis] / 2);
        };
        std::size_t survivor_count = 0;
        for (int dart = 0; dart < thrown; dart += lanes) {
            // Each dart is a 32-bit hash that packs its subcell's X, Z and (in 3D) Y, from the low bits up.
            // The % 32 below only keeps the unused shift legal in 2D.
            const Words codes = hash.at(dart);
            const Floats dart_x = coordinate(codes, 0);
            const Floats dart_z = coordinate(hn::ShiftRight<bits>(codes), 2);
            const Floats dart_y = coordinate(hn::ShiftRight<2 * bits % 32>(codes), 1);
            // The least, over the obstacles, of distance^2 - inner radius^2. A dart is culled if that is
            // negative.
            Floats min_outside_by = splat(1);
            for (int row = rows.first; row < rows.end; ++row) {
                const auto squared = [&](const Floats& along, Column axis) HWY_ATTR {
                    return (along - splat(column(axis)[row])) * (along - splat(column(axis)[row]));
                };
                Floats outside_by =
                    squared(dart_x, x) + squared(dart_z, z) - splat(column(inner_squared)[row]);
                if (!flat) outside_by = outside_by + squared(dart_y, y);
                min_outside_by = hn::Min(min_outside_by, outside_by);
            }
            const LaneCompactor outside_all(
                hn::And(hn::FirstN(floats, thrown - dart), min_outside_by >= splat(0)));
            hn::StoreU(outside_all(codes), words, survivors_.data() + survivor_count);
            survivor_count += outside_all.count();
        }
        filter_.filter_darts(leaf, key, thrown, {survivors_.data(), survivor_count});
    }

    DartFilter& filter_;
    const DartGrid& grid_;
    glm::ivec3 first_leaf_;  ///< The grid coordinates of the block's lowest leaf.
    glm::vec3 leaf_size_;
    std::size_t stride_;  ///< The rows allocated for each column.
    Scratch memory_;
    /// The codes of the current leaf's darts that were not culled.
    std::array<std::uint32_t, DartGrid::max_darts_per_leaf + widest_vector> survivors_;
};

}  // namespace

void cull_block_simd(std::size_t block, DartFilter& filter) {
    if (filter.grid().is_flat()) return BlockCuller<true>(block, filter).run();
    BlockCuller<false>(block, filter).run();
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(cull_block_simd);

void fill::cull_block(std::size_t block, DartFilter& filter) {
    HWY_DYNAMIC_DISPATCH(cull_block_simd)(block, filter);
}

}  // namespace tafoni
#endif
