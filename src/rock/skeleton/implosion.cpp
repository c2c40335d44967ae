// The voxels are never built. Sliding cells along X packs each row against x = 0, so a row is described by
// its count of solid cells, and the rules give those counts by addition. Sliding along Y and then Z amounts
// to sorting the 32 x 32 counts in descending order along each of those axes.
//
// Highway compiles this file once for each SIMD instruction set; `hn` is its namespace.
#include "rock/skeleton/implosion.h"

#include "platform/compiler.h"

#include <algorithm>
#include <cassert>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rock/skeleton/implosion.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tafoni::rock::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <int size>
using RowCounts = std::array<std::uint8_t, size * size>;

/// The row counts of the cube that `rule` grows into, given every rule's counts at half the size. They are
/// indexed z + y * size with the bits of z reversed, which whole vectors can write, and which sorting undoes.
template <int size>
HWY_INLINE void grow_counts(const RuleBlock& rule,
                            const std::array<RowCounts<size / 2>, 1 + rule_count>& half_size_counts,
                            std::uint8_t* counts) {
    constexpr std::size_t quarter = size * size / 4;
    const hn::CappedTag<std::uint8_t, quarter> bytes;
    for (std::size_t y = 0; y < 2; ++y) {
        for (std::size_t i = 0; i < quarter; i += hn::Lanes(bytes)) {
            // Two of the rule's cells lie side by side along X, so their counts add.
            const auto pair_from = [&](std::size_t cell) {
                return hn::LoadU(bytes, &half_size_counts[rule[cell]][i]) +
                       hn::LoadU(bytes, &half_size_counts[rule[cell + 1]][i]);
            };
            hn::StoreInterleaved2(pair_from(2 * y), pair_from(2 * y + 4), bytes,
                                  counts + 2 * (y * quarter + i));
        }
    }
}

/// The row counts of a cube of `size` cells a side, for each symbol.
template <int size>
HWY_INLINE std::array<RowCounts<size>, 1 + rule_count> counts_of(const Genome& genome) {
    if constexpr (size == 1) {
        return {{{0}, {1}, {1}, {1}, {1}}};
    } else {
        const auto half_size_counts = counts_of<size / 2>(genome);
        std::array<RowCounts<size>, 1 + rule_count> counts;
        counts[0].fill(0);
        for (int rule = 1; rule <= rule_count; ++rule)
            grow_counts<size>(genome[rule], half_size_counts, counts[rule].data());
        return counts;
    }
}

/// Batcher's odd-even merge sort of 32 rows: each pair of rows to compare, in order.
constexpr auto sorting_network = [] {
    constexpr std::size_t comparator_count = 191;
    std::array<std::array<int, 2>, comparator_count> pairs{};
    std::size_t count = 0;
    for (int run = 1; run < octant_side; run *= 2) {
        for (int gap = run; gap >= 1; gap /= 2) {
            for (int row = 0; row + gap < octant_side; ++row) {
                // A row pairs with the one `gap` on, if both are in the two sorted runs being merged.
                const bool is_first_of_pair = row >= gap % run && (row - gap % run) % (2 * gap) < gap;
                if (is_first_of_pair && row / (2 * run) == (row + gap) / (2 * run))
                    pairs[count++] = {row, row + gap};
            }
        }
    }
    return pairs;
}();

template <class Vector>
HWY_INLINE void order(Vector& upper, Vector& lower) {
    const Vector larger = hn::Max(upper, lower);
    lower = hn::Min(upper, lower);
    upper = larger;
}

/// The network is unrolled, so that the rows stay in registers.
template <class Vector, std::size_t... step>
HWY_INLINE void sort_rows(Vector* rows, std::index_sequence<step...> /*steps*/) {
    (order(rows[sorting_network[step][0]], rows[sorting_network[step][1]]), ...);
}

/// Sorts each column into descending order.
HWY_NOINLINE void sort_columns(RowCounts<octant_side>& counts) {
    const hn::CappedTag<std::uint8_t, octant_side> bytes;
    for (std::size_t column = 0; column < octant_side; column += hn::Lanes(bytes)) {
        // The constructor of a std::array would lack the attributes that a NEON vector needs.
        hn::Vec<decltype(bytes)> rows[octant_side];
        TAFONI_UNROLL(32)
        for (int row = 0; row < octant_side; ++row)
            rows[row] = hn::LoadU(bytes, &counts[column + row * octant_side]);
        sort_rows(rows, std::make_index_sequence<sorting_network.size()>());
        TAFONI_UNROLL(32)
        for (int row = 0; row < octant_side; ++row)
            hn::StoreU(rows[row], bytes, &counts[column + row * octant_side]);
    }
}

/// Transposes a 32 x 32 matrix, clobbering `from`. Each perfect shuffle rotates the ten bits of an index by
/// one, so five swap its row and column.
HWY_INLINE void transpose(RowCounts<octant_side>& from, RowCounts<octant_side>& to) {
    const hn::CappedTag<std::uint8_t, octant_side> bytes;
    constexpr std::size_t half = octant_side * octant_side / 2;
    std::uint8_t* source = from.data();
    std::uint8_t* target = to.data();
    for (int shuffle = 0; shuffle < 5; ++shuffle, std::swap(source, target)) {
        for (std::size_t i = 0; i < half; i += hn::Lanes(bytes))
            hn::StoreInterleaved2(hn::LoadU(bytes, source + i), hn::LoadU(bytes, source + half + i), bytes,
                                  target + 2 * i);
    }
}

/// The sums from which moments are computed, one for each Y, taken over Z. With h as the length of a row,
/// each name spells its term: `hhz` is the sum of h * h * z.
struct ColumnSums {
    std::array<std::int32_t, octant_side> h, hh, hhh, hz, hhz, hzz;
};

HWY_INLINE ColumnSums column_sums(const ImplodedOctant& octant) {
    const hn::CappedTag<std::int32_t, octant_side> int_lanes;
    const hn::CappedTag<std::uint8_t, hn::MaxLanes(int_lanes)> bytes;
    ColumnSums sums{};
    for (std::size_t y = 0; static_cast<int>(y) < octant.extent.y; y += hn::Lanes(int_lanes)) {
        auto h = hn::Zero(int_lanes), hh = h, hhh = h, hz = h, hhz = h, hz_triangular = h;
        // Going from the last z to 0, adding the running sum `h` to `hz` at each step counts each row z
        // times, with no multiplication. Doing the same to `hz` gives
        //   hz_triangular = sum of h * z * (z - 1) / 2,  so hzz = 2 * hz_triangular + hz.
        for (int z = octant.extent.z - 1; z >= 0; --z) {
            const auto length =
                hn::PromoteTo(int_lanes, hn::LoadU(bytes, &octant.lengths[y + z * octant_side]));
            hz_triangular += hz;
            hz += h;
            hhz += hh;
            h += length;
            hh += length * length;
            hhh += length * length * length;
        }
        hn::StoreU(h, int_lanes, &sums.h[y]);
        hn::StoreU(hh, int_lanes, &sums.hh[y]);
        hn::StoreU(hhh, int_lanes, &sums.hhh[y]);
        hn::StoreU(hz, int_lanes, &sums.hz[y]);
        hn::StoreU(hhz, int_lanes, &sums.hhz[y]);
        hn::StoreU(hz_triangular + hz_triangular + hz, int_lanes, &sums.hzz[y]);
    }
    return sums;
}

/// Computes the octant's extent and moments from its row lengths.
HWY_INLINE void measure_octant(ImplodedOctant& octant) {
    octant.extent = {octant.lengths[0], 0, 0};
    for (int i = 0; i < octant_side; ++i)
        octant.extent += glm::ivec3(0, octant.lengths[i] > 0, octant.lengths[i * octant_side] > 0);
    const ColumnSums sums = column_sums(octant);
    std::int32_t h = 0, hh = 0, hhh = 0, hy = 0, hz = 0, hyy = 0, hzz = 0, hyz = 0, hhy = 0, hhz = 0;
    for (int y = 0; y < octant_side; ++y) {
        h += sums.h[y], hh += sums.hh[y], hhh += sums.hhh[y];
        hz += sums.hz[y], hhz += sums.hhz[y], hzz += sums.hzz[y];
        hy += sums.h[y] * y, hyy += sums.h[y] * y * y, hyz += sums.hz[y] * y, hhy += sums.hh[y] * y;
    }
    // The volume, first moments and second moments. Each row is a bar of unit cross-section from x = 0 to h,
    // so it integrates 1, x and x^2 to h, h^2 / 2 and h^3 / 3. Its width adds h / 12 to the yy and zz terms.
    // The bars are centred on integer (y, z), and then shifted half a cell to the cells' centres.
    const Moments bars = {
        1.0 * h,
        {hh / 2.0, hy, hz},
        {hhh / 3.0, hhy / 2.0, hhz / 2.0, hhy / 2.0, hyy + h / 12.0, hyz, hhz / 2.0, hyz, hzz + h / 12.0}};
    octant.moments = bars.translated({0, 0.5, 0.5});
}

void implode_octant(const Genome& genome, int rule, ImplodedOctant& octant) {
    alignas(32) RowCounts<octant_side> counts;
    grow_counts<octant_side>(genome[rule], counts_of<octant_side / 2>(genome), counts.data());
    sort_columns(counts);
    transpose(counts, octant.lengths);
    sort_columns(octant.lengths);
    measure_octant(octant);
}

}  // namespace tafoni::rock::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni::rock {

HWY_EXPORT(implode_octant);

ImplodedOctant implode(const Genome& genome, int rule) {
    assert(rule >= 1 && rule <= rule_count);
    ImplodedOctant octant;
    HWY_DYNAMIC_DISPATCH(implode_octant)(genome, rule, octant);
    return octant;
}

}  // namespace tafoni::rock
#endif
