#pragma once

#include "fill/darts/batch.h"

#include <algorithm>
#include <bit>

namespace tafoni::fill {

/// The shapes placed so far in one batch, by a hash of the cell that each centre is in.
class Newcomers {
public:
    /// No search reaches further than `range`.
    Newcomers(const Container& container, std::size_t first, std::size_t count, double range)
        : container_(container),
          first_(first),
          range_(range),
          cells_per_metre_(1 / (ranges_per_cell * range)),
          shift_(63 - std::bit_width(count)),
          latest_(std::size_t{2} << std::bit_width(count)) {
        earlier_.reserve(count + 1);
    }

    /// Shapes are added in order.
    void add(const glm::dvec3& centre) {
        std::uint32_t& latest = latest_[slot_of(cell_of(centre))];
        earlier_.push_back(std::exchange(latest, earlier_.size()));
    }

    void prefetch(const glm::dvec3& point) const { __builtin_prefetch(&latest_[slot_of(cell_of(point))]); }

    /// Whether hits(a shape's index, the shift of its image) holds for any that is in range of `point`.
    template <class Hits>
    [[nodiscard]] bool any_near(const glm::dvec3& point, const Hits& hits) const {
        bool found = false;
        container_.for_each_shift(point, range_, container_.box, [&](const glm::dvec3& shift) {
            const Cell low = cell_of(point + shift - range_);
            const Cell high = cell_of(point + shift + range_);
            for (std::int64_t z = low.z; z <= high.z; ++z) {
                for (std::int64_t y = low.y; y <= high.y; ++y) {
                    for (std::int64_t x = low.x; x <= high.x; ++x) {
                        for (std::uint32_t entry = latest_[slot_of({x, y, z})]; entry > 0 && !found;
                             entry = earlier_[entry])
                            found = hits(first_ + entry - 1, -shift);
                    }
                }
            }
        });
        return found;
    }

private:
    using Cell = glm::vec<3, std::int64_t>;

    /// Wide cells mean that most searches look in one.
    static constexpr double ranges_per_cell = 6;

    /// Half a cell is added so that the ground lies in the middle of one.
    [[nodiscard]] Cell cell_of(const glm::dvec3& point) const {
        return Cell((point - container_.box.low) * cells_per_metre_ + 1.5);
    }

    [[nodiscard]] std::size_t slot_of(const Cell& cell) const {
        const glm::vec<3, std::uint64_t> bits(cell);
        return (bits.x * 0x9e3779b97f4a7c15 + bits.y * 0xc2b2ae3d27d4eb4f + bits.z * 0xd6e8feb86659fd93) >>
               shift_;
    }

    const Container& container_;
    std::size_t first_;
    double range_;
    double cells_per_metre_;
    int shift_;
    /// Chains of entries, which count from 1.
    std::vector<std::uint32_t> latest_;
    std::vector<std::uint32_t> earlier_ = {0};
};

}  // namespace tafoni::fill
