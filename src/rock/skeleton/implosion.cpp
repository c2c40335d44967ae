// No cell is ever stored. Imploding along X leaves a count for each row, which the rules give by addition.
// Imploding along Y and Z then only sorts those counts, longest first, along each in turn.
#include "rock/skeleton/implosion.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rock/skeleton/implosion.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tafoni::rock::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr int side = octant_side;

template <int size>
using Counts = std::array<std::uint8_t, size * size>;

/// The rows of what one cell grows into, at z + y * size, given those of every rule at half the size.
template <int size>
HWY_INLINE void grow(const Block& rule, const std::array<Counts<size / 2>, 1 + rule_count>& halves,
                     std::uint8_t* counts) {
    constexpr int half = size / 2;
    const hn::CappedTag<std::uint8_t, half> bytes;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const std::uint8_t* left = halves[rule[2 * quarter]].data();
        const std::uint8_t* right = halves[rule[2 * quarter + 1]].data();
        std::uint8_t* corner = counts + (quarter & 1) * half * size + (quarter >> 1) * half;
        for (int y = 0; y < half; ++y) {
            for (std::size_t z = 0; z < half; z += hn::Lanes(bytes))
                hn::StoreU(hn::LoadU(bytes, left + y * half + z) + hn::LoadU(bytes, right + y * half + z),
                           bytes, corner + y * size + z);
        }
    }
}

template <int size>
HWY_INLINE std::array<Counts<size>, 1 + rule_count> counts_of(const Genome& genome) {
    if constexpr (size == 1) {
        return {{{0}, {1}, {1}, {1}, {1}}};
    } else {
        const auto halves = counts_of<size / 2>(genome);
        std::array<Counts<size>, 1 + rule_count> counts;
        counts[0].fill(0);
        for (int rule = 1; rule <= rule_count; ++rule) grow<size>(genome[rule], halves, counts[rule].data());
        return counts;
    }
}

/// Batcher's odd-even merge sort: the offsets of the rows to compare.
constexpr auto sorting_network = [] {
    std::array<std::array<std::int16_t, 2>, 191> pairs{};
    std::size_t count = 0;
    for (int run = 1; run < side; run *= 2) {
        for (int gap = run; gap >= 1; gap /= 2) {
            for (int row = 0; row + gap < side; ++row) {
                const bool leads = row >= gap % run && (row - gap % run) % (2 * gap) < gap;
                if (leads && row / (2 * run) == (row + gap) / (2 * run))
                    pairs[count++] = {static_cast<std::int16_t>(row * side),
                                      static_cast<std::int16_t>((row + gap) * side)};
            }
        }
    }
    return pairs;
}();

HWY_INLINE void sort_columns(Counts<side>& counts) {
    const hn::CappedTag<std::uint8_t, side> bytes;
    for (std::size_t column = 0; column < side; column += hn::Lanes(bytes)) {
        std::uint8_t* const top = counts.data() + column;
        for (const auto& [upper, lower] : sorting_network) {
            const auto first = hn::LoadU(bytes, top + upper);
            const auto second = hn::LoadU(bytes, top + lower);
            hn::StoreU(hn::Max(first, second), bytes, top + upper);
            hn::StoreU(hn::Min(first, second), bytes, top + lower);
        }
    }
}

/// Each perfect shuffle rotates the bits of an index by one, so five swap its row and column.
HWY_INLINE void transpose(Counts<side>& from, Counts<side>& to) {
    const hn::CappedTag<std::uint8_t, 16> bytes;
    constexpr std::size_t half = side * side / 2;
    std::uint8_t* source = from.data();
    std::uint8_t* target = to.data();
    for (int shuffle = 0; shuffle < 5; ++shuffle, std::swap(source, target)) {
        for (std::size_t i = 0; i < half; i += hn::Lanes(bytes))
            hn::StoreInterleaved2(hn::LoadU(bytes, source + i), hn::LoadU(bytes, source + half + i), bytes,
                                  target + 2 * i);
    }
}

/// Sums over Z for each Y, of a row's length h and of its place z.
struct ColumnSums {
    std::array<std::int32_t, side> h, hh, hhh, hz, hhz, hzz;
};

HWY_INLINE ColumnSums column_sums(const Heap& heap) {
    const hn::CappedTag<std::int32_t, side> ints;
    const hn::CappedTag<std::uint8_t, hn::MaxLanes(ints)> bytes;
    ColumnSums sums{};
    for (std::size_t y = 0; static_cast<int>(y) < heap.reach.y; y += hn::Lanes(ints)) {
        auto h = hn::Zero(ints), hh = h, hhh = h, hz = h, hhz = h, below = h;
        // Summing running sums, from the far end, multiplies by z without a multiplication.
        for (int z = heap.reach.z - 1; z >= 0; --z) {
            const auto length = hn::PromoteTo(ints, hn::LoadU(bytes, &heap.lengths[y + z * side]));
            below += hz;
            hz += h;
            hhz += hh;
            h += length;
            hh += length * length;
            hhh += length * length * length;
        }
        hn::StoreU(h, ints, &sums.h[y]);
        hn::StoreU(hh, ints, &sums.hh[y]);
        hn::StoreU(hhh, ints, &sums.hhh[y]);
        hn::StoreU(hz, ints, &sums.hz[y]);
        hn::StoreU(hhz, ints, &sums.hhz[y]);
        hn::StoreU(below + below + hz, ints, &sums.hzz[y]);
    }
    return sums;
}

HWY_INLINE void weigh(Heap& heap) {
    heap.reach = {heap.lengths[0], 0, 0};
    for (int i = 0; i < side; ++i)
        heap.reach += glm::ivec3(0, heap.lengths[i] > 0, heap.lengths[i * side] > 0);
    const ColumnSums sums = column_sums(heap);
    std::int32_t h = 0, hh = 0, hhh = 0, hy = 0, hz = 0, hyy = 0, hzz = 0, hyz = 0, hhy = 0, hhz = 0;
    for (int y = 0; y < side; ++y) {
        h += sums.h[y], hh += sums.hh[y], hhh += sums.hhh[y];
        hz += sums.hz[y], hhz += sums.hhz[y], hzz += sums.hzz[y];
        hy += sums.h[y] * y, hyy += sums.h[y] * y * y, hyz += sums.hz[y] * y, hhy += sums.hh[y] * y;
    }
    // Each row is a bar of unit section, whose middle is at y and z until it is moved.
    const Moments bars = {
        1.0 * h,
        {hh / 2.0, hy, hz},
        {hhh / 3.0, hhy / 2.0, hhz / 2.0, hhy / 2.0, hyy + h / 12.0, hyz, hhz / 2.0, hyz, hzz + h / 12.0}};
    heap.moments = bars.moved({0, 0.5, 0.5});
}

void implode_heap(const Genome& genome, int rule, Heap& heap) {
    alignas(32) Counts<side> counts;
    grow<side>(genome[rule], counts_of<side / 2>(genome), counts.data());
    sort_columns(counts);
    transpose(counts, heap.lengths);
    sort_columns(heap.lengths);
    weigh(heap);
}

}  // namespace tafoni::rock::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni::rock {

HWY_EXPORT(implode_heap);

Heap implode(const Genome& genome, int rule) {
    Heap heap;
    HWY_DYNAMIC_DISPATCH(implode_heap)(genome, rule, heap);
    return heap;
}

}  // namespace tafoni::rock
#endif
