// Halves a block down to its leaves, keeping for each half only the obstacles near it. This is in floats,
// relative to the block, with every ball resized by more than their error: it may keep too much, never too
// little.
#include "fill/darts/descend.h"

#include "core/scratch.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "fill/darts/descend.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using fill::Board;
using fill::Cell;
using fill::Judge;

/// Of a coordinate, as a share of the largest length that goes into it.
constexpr double float_error = 1e-6;

/// A stretch of the columns.
struct Rows {
    int first = 0;
    int end = 0;
};

template <bool flat>
class Descent {
public:
    Descent(std::size_t block, Judge& judge)
        : judge_(judge),
          board_(judge.board()),
          corner_(board_.first_leaf(block)),
          leaf_size_(board_.leaf_size()),
          stride_((judge.obstacles().size() + widest_vector) * (most_depth(board_.leaves_per_block()) + 1)),
          memory_(stride_ * columns * sizeof(float)) {}

    void run() {
        const Box box = board_.box_of(corner_, board_.leaves_per_block());
        const double extent = glm::length(box.size());
        const double speck = glm::length(board_.leaf_size()) / (2 << Board::speck_bits(flat));
        int row = 0;
        for (const auto& [bounding, core] : judge_.obstacles()) {
            const double error = float_error * (extent + bounding.radius + judge_.batch().most_room);
            const glm::vec3 centre = core.centre - box.low;
            const double inner = std::max(core.radius + judge_.batch().least_room - error - speck, 0.0);
            const double apart =
                core.radius < bounding.radius ? glm::distance(core.centre, bounding.centre) : 0;
            const double outer = bounding.radius + apart + judge_.batch().most_room + error;
            column(x)[row] = centre.x;
            column(z)[row] = centre.z;
            if (!flat) column(y)[row] = centre.y;
            column(inner_squared)[row] = static_cast<float>(inner * inner);
            column(outer_squared)[row] = static_cast<float>(outer * outer);
            ids()[row] = row;
            ++row;
        }
        visit({0, 0, 0}, board_.leaves_per_block(), {0, row}, judge_.has_wall());
    }

private:
    /// Each obstacle's centre, the radius within which no dart can be, and that beyond which none can touch
    /// it.
    enum Column { x, z, inner_squared, outer_squared, id, y, columns };

    static std::size_t most_depth(const glm::uvec3& leaves) {
        return std::bit_width(leaves.x) + std::bit_width(leaves.y) + std::bit_width(leaves.z) + 1;
    }

    [[nodiscard]] float* column(Column which) const {
        return static_cast<float*>(memory_.data()) + which * stride_;
    }
    [[nodiscard]] std::uint32_t* ids() const {
        return static_cast<std::uint32_t*>(memory_.data()) + id * stride_;
    }

    /// `first` is relative to the block.
    void visit(const glm::ivec3& first, const glm::ivec3& leaves, Rows parents, bool near_wall) {
        const glm::vec3 half = glm::vec3(leaves) * leaf_size_ * 0.5F;
        Rows rows = {parents.end, parents.end};
        if (!keep_near(glm::vec3(first) * leaf_size_ + half, half, parents, rows.end)) return;
        Cell cell = {corner_ + first, leaves, {ids() + rows.first, ids() + rows.end}, near_wall};
        if (!judge_.may_have_room(cell)) return;

        // Leaves are nearly cubes, so the axis with the most is the longest.
        const int axis = !flat && leaves.y > std::max(leaves.x, leaves.z) ? 1 : leaves.z > leaves.x ? 2 : 0;
        if (leaves[axis] == 1) return sift(cell, glm::vec3(first) * leaf_size_, rows);
        const glm::ivec3 along(axis == 0, axis == 1, axis == 2);
        const glm::ivec3 step = along * (leaves[axis] / 2);
        const glm::ivec3 rest = along * leaves[axis] - step;
        visit(first, leaves - rest, rows, cell.near_wall);
        visit(first + step, leaves - step, rows, cell.near_wall);
    }

    /// Copies to `end` the obstacles that matter to a box. False if the box is wholly inside one.
    HWY_INLINE bool keep_near(const glm::vec3& centre, const glm::vec3& half, Rows from, int& end) {
        for (int row = from.first; row < from.end; row += lanes) {
            Floats nearest = splat(0);
            Floats farthest = splat(0);
            const auto measure = [&](Column axis, float middle, float reach) HWY_ATTR {
                const Floats apart = hn::Abs(load(column(axis) + row) - splat(middle));
                const Floats outside = hn::Max(apart - splat(reach), splat(0));
                nearest = nearest + outside * outside;
                farthest = farthest + (apart + splat(reach)) * (apart + splat(reach));
            };
            measure(x, centre.x, half.x);
            measure(z, centre.z, half.z);
            if (!flat) measure(y, centre.y, half.y);
            const auto real = hn::FirstN(floats, from.end - row);
            if (!hn::AllFalse(floats, hn::And(real, farthest < load(column(inner_squared) + row))))
                return false;

            const Packer near(hn::And(real, nearest < load(column(outer_squared) + row)));
            const auto copy = [&](Column which)
                                  HWY_ATTR { store(near(load(column(which) + row)), column(which) + end); };
            copy(x), copy(z), copy(inner_squared), copy(outer_squared);
            if (!flat) copy(y);
            hn::StoreU(near(hn::LoadU(words, ids() + row)), words, ids() + end);
            end += near.count();
        }
        return true;
    }

    /// Throws a leaf's darts, and passes on those that miss every obstacle's inner ball.
    HWY_INLINE void sift(const Cell& leaf, const glm::vec3& low, Rows rows) {
        constexpr int bits = Board::speck_bits(flat);
        const std::uint64_t key = board_.key_of(leaf.first);
        const int thrown = board_.darts_in(key);
        const RowHash hash(key);
        const glm::vec3 speck = leaf_size_ * (1.0F / (1 << bits));
        const auto place = [&](Words field, int axis) HWY_ATTR {
            return as_signed(hn::And(field, hn::Set(words, (1 << bits) - 1))) * splat(speck[axis]) +
                   splat(low[axis] + speck[axis] / 2);
        };
        std::size_t kept = 0;
        for (int dart = 0; dart < thrown; dart += lanes) {
            const Words word = hash.at(dart);
            const Floats along_x = place(word, 0);
            const Floats along_z = place(hn::ShiftRight<bits>(word), 2);
            const Floats along_y = place(hn::ShiftRight<2 * bits % 32>(word), 1);
            Floats least = splat(1);
            for (int row = rows.first; row < rows.end; ++row) {
                const auto squared = [&](const Floats& along, Column axis) HWY_ATTR {
                    return (along - splat(column(axis)[row])) * (along - splat(column(axis)[row]));
                };
                Floats excess = squared(along_x, x) + squared(along_z, z) - splat(column(inner_squared)[row]);
                if (!flat) excess = excess + squared(along_y, y);
                least = hn::Min(least, excess);
            }
            const Packer free(hn::And(hn::FirstN(floats, thrown - dart), least >= splat(0)));
            hn::StoreU(free(word), words, survivors_.data() + kept);
            kept += free.count();
        }
        judge_.judge(leaf, key, thrown, {survivors_.data(), kept});
    }

    Judge& judge_;
    const Board& board_;
    glm::ivec3 corner_;
    glm::vec3 leaf_size_;
    std::size_t stride_;
    Scratch memory_;
    std::array<std::uint32_t, Board::most_darts + widest_vector> survivors_;
};

}  // namespace

void descend_block(std::size_t block, Judge& judge) {
    if (judge.board().is_flat()) return Descent<true>(block, judge).run();
    Descent<false>(block, judge).run();
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(descend_block);

void fill::descend(std::size_t block, Judge& judge) {
    HWY_DYNAMIC_DISPATCH(descend_block)(block, judge);
}

}  // namespace tafoni
#endif
