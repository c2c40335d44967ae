// A spatial hash of the shapes placed so far in the current batch (a run of shapes of nearly one size), for
// finding those that a new shape of the batch might overlap.
#pragma once

#include "fill/darts/batch.h"
#include "platform/compiler.h"

#include <bit>
#include <cassert>

namespace tafoni::fill {

/// A multiplicative hash, whose upper bits are the best mixed.
inline std::uint64_t hash_cell(const glm::vec<3, std::uint64_t>& cell) {
    return cell.x * 0x9e3779b97f4a7c15 + cell.y * 0xc2b2ae3d27d4eb4f + cell.z * 0xd6e8feb86659fd93;
}

/// An open-addressed hash table of shapes, keyed by the grid cell of each centre. An entry also holds its
/// shape's quantised position, so most queries read only the table, which can be prefetched.
class BatchSpatialHash {
public:
    /// Holds up to `count` shapes, with indices from `first`. Queries have the radius `range`, in metres.
    BatchSpatialHash(const Container& container, std::size_t first, std::size_t count, double range)
        : container_(container),
          first_index_(first),
          range_(range),
          steps_per_metre_(steps_per_range / range),
          hash_shift_(63 - std::bit_width(count)),
          entries_(std::size_t{2} << std::bit_width(count)) {}

    void add(std::size_t index, const glm::dvec3& centre) {
        assert(index >= first_index_ && index - first_index_ < entries_.size() / 2);
        const FixedPoint fixed = quantize(centre);
        std::size_t slot = slot_of(fixed >> cell_bits);
        while (entries_[slot] != 0) slot = next_slot(slot);
        std::uint64_t entry = index - first_index_ + 1;
        for (int axis = 2; axis >= 0; --axis) entry = entry << position_bits | (fixed[axis] & position_mask);
        entries_[slot] = entry;
    }

    /// Prefetches the slots that `any_near` will read for this point.
    void prefetch_query(const glm::dvec3& point) const {
        for_each_slot_near(quantize(point), [this](std::size_t slot) { prefetch(&entries_[slot]); });
    }

    void prefetch_add(const glm::dvec3& centre) const {
        prefetch(&entries_[slot_of(quantize(centre) >> cell_bits)]);
    }

    /// Whether hits(shape index, shift) is true for any shape in range of `point`. `shift` translates the
    /// shape to its periodic image near the point. `hits` may also be called for shapes out of range.
    template <class Hits>
    bool any_near(const glm::dvec3& point, const Hits& hits) const {
        bool found = false;
        container_.for_each_periodic_shift(point, range_, container_.box, [&](const glm::dvec3& shift) {
            const FixedPoint fixed = quantize(point + shift);
            for_each_slot_near(fixed, [&](std::size_t slot) {
                for (; entries_[slot] != 0 && !found; slot = next_slot(slot)) {
                    if (may_be_near(entries_[slot], fixed))
                        found = hits(shape_index_of(entries_[slot]), -shift);
                }
            });
        });
        return found;
    }

private:
    using FixedPoint = glm::vec<3, std::int64_t>;

    /// Positions are quantised to steps, of which this many make up the query radius.
    static constexpr double steps_per_range = 30;
    /// The query radius in steps, with a margin for rounding.
    static constexpr std::int64_t search_steps = 32;
    /// A cell is 2^cell_bits steps wide, so that most queries look in only one or two.
    static constexpr std::int64_t cell_bits = 8;
    /// From high bits to low, an entry holds its shape's 1-based number in the batch, and then the lowest
    /// `position_bits` bits of the quantised Z, Y and X. An entry of 0 is an empty slot.
    static constexpr int position_bits = 12;
    static constexpr std::int64_t position_mask = (1 << position_bits) - 1;

    /// Converts a point to steps. Half a cell is added, which puts the plane of a 2D filling in the middle of
    /// a cell, and keeps the coordinates of every point in range of the box from being negative.
    [[nodiscard]] FixedPoint quantize(const glm::dvec3& point) const {
        return FixedPoint((point - container_.box.low) * steps_per_metre_ + double{1 << (cell_bits - 1)});
    }

    [[nodiscard]] std::size_t shape_index_of(std::uint64_t entry) const {
        return first_index_ + (entry >> 3 * position_bits) - 1;
    }

    /// A conservative range test. An entry holds only the low bits of each coordinate, so offsets are taken
    /// modulo 2^position_bits, counting up from -search_steps.
    static bool may_be_near(std::uint64_t entry, const FixedPoint& fixed) {
        std::int64_t squared = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const auto stored = static_cast<std::int64_t>(entry >> axis * position_bits & position_mask);
            const std::int64_t offset =
                ((stored - fixed[axis] + search_steps) & position_mask) - search_steps;
            squared += offset * offset;
        }
        return squared <= search_steps * search_steps;
    }

    template <class Visit>
    void for_each_slot_near(const FixedPoint& fixed, const Visit& visit) const {
        const FixedPoint low = (fixed - search_steps) >> cell_bits;
        const FixedPoint high = (fixed + search_steps) >> cell_bits;
        for (std::int64_t y = low.y; y <= high.y; ++y) {
            for (std::int64_t z = low.z; z <= high.z; ++z) {
                for (std::int64_t x = low.x; x <= high.x; ++x) visit(slot_of({x, y, z}));
            }
        }
    }

    [[nodiscard]] std::size_t slot_of(const glm::vec<3, std::uint64_t>& cell) const {
        return hash_cell(cell) >> hash_shift_;
    }

    [[nodiscard]] std::size_t next_slot(std::size_t slot) const { return (slot + 1) & (entries_.size() - 1); }

    const Container& container_;
    std::size_t first_index_;
    double range_;
    double steps_per_metre_;
    int hash_shift_;                      ///< Reduces a 64-bit hash to a slot.
    std::vector<std::uint64_t> entries_;  ///< At most half full. Collisions are resolved by linear probing.
};

}  // namespace tafoni::fill
