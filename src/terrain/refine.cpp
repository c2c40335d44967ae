#include "terrain/refine.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/refine.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using terrain::Amplitude;
using terrain::Interpolation;
using terrain::Refinement;

/// Parent cells refined side by side. Four rows of them stay in the first-level cache.
constexpr int run_cells = 512;

template <Interpolation rule>
HWY_INLINE Floats midpoint(Floats before, Floats from, Floats to, Floats after) {
    if constexpr (rule == Interpolation::bilinear) return (from + to) * splat(0.5F);
    // Written as a correction to the mean, so that level ground stays exactly level.
    const Floats inner = from + to;
    return inner * splat(0.5F) + (inner - (before + after)) * splat(0.0625F);
}

/// Midway between each node from `nodes` on and its eastern neighbour.
template <Interpolation rule>
HWY_INLINE Floats eastern_midpoints(const float* nodes) {
    return midpoint<rule>(load(nodes - 1), load(nodes), load(nodes + 1), load(nodes + 2));
}

/// `north` and `south` point to the western corners of the cells.
template <Interpolation rule>
HWY_INLINE Floats largest_offset(const Amplitude& amplitude, const float* north, const float* south,
                                 Floats centre) {
    if constexpr (rule == Interpolation::bilinear) return splat(amplitude.everywhere);
    const Floats diagonal = load(south + 1) - load(north);
    const Floats antidiagonal = load(south) - load(north + 1);
    const Floats rise = hn::Sqrt((diagonal * diagonal + antidiagonal * antidiagonal) * splat(0.5F));
    const Floats height = clamp(centre - splat(amplitude.foot), 0, amplitude.most_height);
    // A survey's lakes and seas are exactly level, and must stay so.
    const Floats least = hn::Min(splat(amplitude.least), rise * splat(16)) + splat(amplitude.everywhere);
    return least + splat(amplitude.per_rise) * hn::Min(rise, splat(amplitude.most_rise)) +
           splat(amplitude.per_height) * height;
}

/// Stores old and new nodes alternately from `column` on, dropping those that fall outside the row.
HWY_INLINE void store_pairs(Floats even, Floats odd, std::span<float> row, int column) {
    const int width = static_cast<int>(row.size());
    if (width == 0) return;
    if (HWY_LIKELY(column >= 0 && column + 2 * lanes <= width)) {
        hn::StoreInterleaved2(even, odd, floats, row.data() + column);
        return;
    }
    HWY_ALIGN float pairs[2 * lanes];
    hn::StoreInterleaved2(even, odd, floats, pairs);
    // Masked stores, since a call to memcpy here would cost the whole loop its registers.
    for (int half = 0; half < 2 * lanes && column + half < width; half += lanes) {
        const Ints columns = hn::Iota(ints, column + half);
        const auto inside =
            hn::And(hn::Gt(columns, hn::Set(ints, -1)), hn::Lt(columns, hn::Set(ints, width)));
        hn::BlendedStore(load(pairs + half), hn::RebindMask(floats, inside), floats,
                         row.data() + column + half);
    }
}

/// Refines `count` columns of parent cells from `first` on. Their X must share its upper 32 bits.
template <Interpolation rule, bool displaced>
void refine_run(const Refinement& step, GridView<const float> parent, const Region& region, int first,
                int count, GridView<float> out) {
    const Amplitude amplitude = step.amplitude;
    const std::int64_t x = (region.x >> 1) + first;
    const int first_column = 2 * first - static_cast<int>(region.x & 1);
    const auto child_row = [&](int row) {
        return row >= 0 && row < out.height ? out.row(row) : std::span<float>();
    };

    // The eastern midpoints of the last four parent rows, each computed once.
    HWY_ALIGN float midpoints[4][run_cells];
    for (int row = 0; row < 3; ++row) {
        for (int i = 0; i < count; i += lanes) {
            store(eastern_midpoints<rule>(&parent(first + 1 + i, row)), midpoints[row] + i);
        }
    }
    for (int row = 0; row + 3 < parent.height; ++row) {
        const RowHash hash(step.random.bits(x >> 32, (region.z >> 1) + row));
        const std::span<float> upper = child_row(2 * row - static_cast<int>(region.z & 1));
        const std::span<float> lower = child_row(2 * row + 1 - static_cast<int>(region.z & 1));
        const float* north = &parent(first + 1, row + 1);
        const float* south = north + parent.stride;
        for (int i = 0; i < count; i += lanes) {
            const Floats corner = load(north + i);
            const Floats east = load(midpoints[(row + 1) & 3] + i);
            const Floats latest = eastern_midpoints<rule>(south + parent.stride + i);
            store(latest, midpoints[(row + 3) & 3] + i);
            const Floats below = midpoint<rule>(load(north - parent.stride + i), corner, load(south + i),
                                                load(south + parent.stride + i));
            const Floats centre = midpoint<rule>(load(midpoints[row & 3] + i), east,
                                                 load(midpoints[(row + 2) & 3] + i), latest);

            const int column = first_column + 2 * i;
            if constexpr (!displaced) {
                store_pairs(corner, east, upper, column);
                store_pairs(below, centre, lower, column);
                continue;
            }
            // One hash serves the cell's three new nodes, a third of its bits leading in each.
            const Words bits = hash.at(static_cast<std::uint32_t>(x + i));
            const Floats scale =
                largest_offset<rule>(amplitude, north + i, south + i, centre) * splat(0x1p-31F);
            store_pairs(corner, east + scale * as_signed(bits), upper, column);
            store_pairs(below + scale * as_signed(hn::ShiftLeft<11>(bits)),
                        centre + scale * as_signed(hn::ShiftLeft<21>(bits)), lower, column);
        }
    }
}

}  // namespace

void refine_region(const Refinement& step, GridView<const float> parent, const Region& region,
                   GridView<float> out) {
    using enum Interpolation;
    const bool displaced = step.amplitude != Amplitude{};
    const auto run = step.interpolation == bilinear
                         ? (displaced ? refine_run<bilinear, true> : refine_run<bilinear, false>)
                         : (displaced ? refine_run<four_point, true> : refine_run<four_point, false>);
    const int cells = region.halved().width;
    for (int first = 0; first < cells;) {
        // What a run writes past its end, the next one overwrites.
        const int count = cells_before_wrap((region.x >> 1) + first, std::min(cells - first, run_cells));
        run(step, parent, region, first, count, out);
        first += count;
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(refine_region);

Region terrain::parent_region(const Region& region) {
    const Region cells = region.halved();
    return {cells.x - 1, cells.z - 1, cells.width + 3, cells.height + 3};
}

void terrain::refine(const Refinement& step, GridView<const float> parent, const Region& region,
                     GridView<float> out) {
    HWY_DYNAMIC_DISPATCH(refine_region)(step, parent, region, out);
}

}  // namespace tafoni
#endif
