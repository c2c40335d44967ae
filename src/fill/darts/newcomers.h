#pragma once

#include "core/prefetch.h"
#include "fill/darts/batch.h"

#include <bit>

namespace tafoni::fill {

/// Its upper bits are the best mixed.
inline std::uint64_t hash_of(const glm::vec<3, std::uint64_t>& cell) {
    return cell.x * 0x9e3779b97f4a7c15 + cell.y * 0xc2b2ae3d27d4eb4f + cell.z * 0xd6e8feb86659fd93;
}

/// The shapes placed so far in one batch, in a hash table by the cell that each centre is in. An entry also
/// holds roughly where its shape is, so most searches read only the table, and that can be fetched ahead.
class Newcomers {
public:
    /// No search reaches further than `range`.
    Newcomers(const Container& container, std::size_t first, std::size_t count, double range)
        : container_(container),
          first_(first),
          range_(range),
          steps_per_metre_(steps_per_range / range),
          shift_(63 - std::bit_width(count)),
          entries_(std::size_t{2} << std::bit_width(count)) {}

    void add(std::size_t index, const glm::dvec3& centre) {
        const Steps steps = steps_of(centre);
        std::size_t slot = slot_of(steps >> cell_bits);
        while (entries_[slot] != 0) slot = next(slot);
        std::uint64_t entry = index - first_ + 1;
        for (int axis = 2; axis >= 0; --axis) entry = entry << place_bits | (steps[axis] & place_mask);
        entries_[slot] = entry;
    }

    /// Readies a search that will soon be made.
    void expect(const glm::dvec3& point) const {
        for_each_slot_near(steps_of(point), [this](std::size_t slot) { prefetch(&entries_[slot]); });
    }

    void expect_to_add(const glm::dvec3& centre) const {
        prefetch(&entries_[slot_of(steps_of(centre) >> cell_bits)]);
    }

    /// Whether hits(a shape's index, the shift of its image) holds for any that is in range of `point`.
    template <class Hits>
    bool any_near(const glm::dvec3& point, const Hits& hits) const {
        bool found = false;
        container_.for_each_shift(point, range_, container_.box, [&](const glm::dvec3& shift) {
            const Steps steps = steps_of(point + shift);
            for_each_slot_near(steps, [&](std::size_t slot) {
                for (; entries_[slot] != 0 && !found; slot = next(slot)) {
                    if (may_be_near(entries_[slot], steps))
                        found = hits(first_ + (entries_[slot] >> 3 * place_bits) - 1, -shift);
                }
            });
        });
        return found;
    }

private:
    using Steps = glm::vec<3, std::int64_t>;

    static constexpr double steps_per_range = 30;
    /// With room for rounding.
    static constexpr std::int64_t search_steps = 32;
    /// Cells are wide, so that most searches look in one or two.
    static constexpr std::int64_t cell_bits = 8;
    /// An entry is a number from 1, then the low bits of its shape's steps along each axis.
    static constexpr int place_bits = 12;
    static constexpr std::int64_t place_mask = (1 << place_bits) - 1;

    /// The ground lies in the middle of a cell, and no point in range of the box is negative.
    [[nodiscard]] Steps steps_of(const glm::dvec3& point) const {
        return Steps((point - container_.box.low) * steps_per_metre_ + double{1 << (cell_bits - 1)});
    }

    static bool may_be_near(std::uint64_t entry, const Steps& steps) {
        std::int64_t squared = 0;
        for (int axis = 0; axis < 3; ++axis) {
            const auto stored = static_cast<std::int64_t>(entry >> axis * place_bits & place_mask);
            const std::int64_t apart = ((stored - steps[axis] + search_steps) & place_mask) - search_steps;
            squared += apart * apart;
        }
        return squared <= search_steps * search_steps;
    }

    template <class Visit>
    void for_each_slot_near(const Steps& steps, const Visit& visit) const {
        const Steps low = (steps - search_steps) >> cell_bits;
        const Steps high = (steps + search_steps) >> cell_bits;
        for (std::int64_t y = low.y; y <= high.y; ++y) {
            for (std::int64_t z = low.z; z <= high.z; ++z) {
                for (std::int64_t x = low.x; x <= high.x; ++x) visit(slot_of({x, y, z}));
            }
        }
    }

    [[nodiscard]] std::size_t slot_of(const glm::vec<3, std::uint64_t>& cell) const {
        return hash_of(cell) >> shift_;
    }

    [[nodiscard]] std::size_t next(std::size_t slot) const { return (slot + 1) & (entries_.size() - 1); }

    const Container& container_;
    std::size_t first_;
    double range_;
    double steps_per_metre_;
    int shift_;
    std::vector<std::uint64_t> entries_;
};

}  // namespace tafoni::fill
