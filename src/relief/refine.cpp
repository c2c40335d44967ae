#include "relief/refine.h"

#include "platform/compiler.h"

#include <algorithm>
#include <cassert>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/refine.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "core/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::Amplitude;
using relief::Interpolation;
using relief::Refinement;

/// Columns of parent cells are refined in *runs* of up to this many. Four rows of a run stay in the
/// first-level cache.
constexpr int run_cells = 512;
constexpr int floats_per_cache_line = 16;

template <Interpolation rule>
HWY_INLINE Floats midpoint(Floats before, Floats from, Floats to, Floats after) {
    if constexpr (rule == Interpolation::bilinear) return (from + to) * splat(0.5F);
    // Written as a correction to the mean, so that level ground stays exactly level.
    const Floats inner = from + to;
    return inner * splat(0.5F) + (inner - (before + after)) * splat(0.0625F);
}

/// The heights midway between a vector of nodes and their eastern neighbours.
template <Interpolation rule>
HWY_INLINE Floats eastern_midpoints(const float* nodes) {
    return midpoint<rule>(load(nodes - 1), load(nodes), load(nodes + 1), load(nodes + 2));
}

/// `rise` is the height difference across a cell, and `centre` the height in its middle.
HWY_INLINE Floats largest_offset(const Amplitude& amplitude, Floats rise, Floats centre) {
    const Floats height = clamp(centre - splat(amplitude.foot), 0, amplitude.max_height);
    // The lakes and seas of a DEM (digital elevation model) are exactly level, and must stay so. So the
    // baseline is capped at 16 times the rise.
    const Floats baseline =
        hn::Min(splat(amplitude.baseline), rise * splat(16)) + splat(amplitude.everywhere);
    return baseline + splat(amplitude.per_rise) * hn::Min(rise, splat(amplitude.max_rise)) +
           splat(amplitude.per_height) * height;
}

/// `north` and `south` point to the western corners of the cells.
template <Interpolation rule>
HWY_INLINE Floats largest_offset(const Amplitude& amplitude, const float* north, const float* south,
                                 Floats centre) {
    if constexpr (rule == Interpolation::bilinear) return splat(amplitude.everywhere);
    const Floats diagonal = load(south + 1) - load(north);
    const Floats antidiagonal = load(south) - load(north + 1);
    return largest_offset(
        amplitude, hn::Sqrt((diagonal * diagonal + antidiagonal * antidiagonal) * splat(0.5F)), centre);
}

/// Stores old and new nodes alternately from `column` on, dropping those that fall outside the row.
/// `ahead` is the offset to a row that is written soon: the processor does not foresee that jump.
HWY_INLINE void store_pairs(Floats even, Floats odd, std::span<float> row, int column, std::ptrdiff_t ahead) {
    const int width = static_cast<int>(row.size());
    if (width == 0) return;
    if (HWY_LIKELY(column >= 0 && column + 2 * lanes <= width)) {
        for (int i = 0; i < 2 * lanes; i += floats_per_cache_line) prefetch(row.data() + column + i + ahead);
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

/// The four children of each cell: its corner, and those east, south and south-east of that.
struct CellChildren {
    Floats corner;
    Floats east;
    Floats below;
    Floats centre;
};

/// Displaces and stores the two rows of children of one row of parent cells.
template <bool displaced>
class ChildRows {
public:
    /// The run starts `first` cells into the region. The X coordinates of its cells must share their upper 32
    /// bits, which key the hash.
    HWY_INLINE ChildRows(const Refinement& step, const Region& region, int first, int row,
                         GridView<float> out)
        : x_((region.x >> 1) + first),
          first_column_(2 * first - static_cast<int>(region.x & 1)),
          hash_(step.random.bits(x_ >> 32, (region.z >> 1) + row)),
          upper_(row_of(out, 2 * row - static_cast<int>(region.z & 1))),
          lower_(row_of(out, 2 * row + 1 - static_cast<int>(region.z & 1))),
          ahead_(2 * row + 3 < out.height ? 2 * out.stride : 0) {}

    HWY_INLINE void store(int cell, CellChildren children, Floats largest) const {
        if constexpr (displaced) {
            // One 32-bit hash serves the cell's three new nodes. Each shift brings a different third of its
            // bits to the top, and 2^-31 scales the signed result to -1 to 1.
            const Words bits = hash_.at(static_cast<std::uint32_t>(x_ + cell));
            const Floats scale = largest * splat(0x1p-31F);
            children.east += scale * as_signed(bits);
            children.below += scale * as_signed(hn::ShiftLeft<11>(bits));
            children.centre += scale * as_signed(hn::ShiftLeft<21>(bits));
        }
        store_pairs(children.corner, children.east, upper_, first_column_ + 2 * cell, ahead_);
        store_pairs(children.below, children.centre, lower_, first_column_ + 2 * cell, ahead_);
    }

private:
    HWY_INLINE static std::span<float> row_of(GridView<float> out, int row) {
        return row >= 0 && row < out.height ? out.row(row) : std::span<float>();
    }

    std::int64_t x_;    ///< The X of the run's first parent cell.
    int first_column_;  ///< The output column of that cell's corner. It may be -1.
    RowHash hash_;
    std::span<float> upper_;  ///< The two output rows. Either is empty if it is outside the region.
    std::span<float> lower_;
    std::ptrdiff_t ahead_;  ///< The offset to the next two rows, if there are any.
};

/// The midpoints of the edges from `from` to `from + edge`, where `edge` is an index offset. `from + side` is
/// the third corner of a triangle on that edge.
template <Interpolation rule>
HWY_INLINE Floats edge_midpoints(const float* from, std::ptrdiff_t edge, std::ptrdiff_t side) {
    const Floats mean = (load(from) + load(from + edge)) * splat(0.5F);
    if constexpr (rule == Interpolation::linear) return mean;
    const Floats opposites = load(from + side) + load(from + edge - side);
    const Floats wings = (load(from + side - edge) + load(from + side + edge)) +
                         (load(from - side) + load(from + 2 * edge - side));
    return mean + ((opposites + opposites) - wings) * splat(0.0625F);
}

/// Refines `count` columns of parent cells from `first` on, each cell a pair of triangles.
template <Interpolation rule, bool displaced>
void refine_triangles(const Refinement& step, GridView<const float> parent, const Region& region, int first,
                      int count, GridView<float> out) {
    const Amplitude amplitude = step.amplitude;
    const std::ptrdiff_t south = parent.stride;
    // The parent has a margin of one row and column before the cells, and two after.
    for (int row = 0; row + 3 < parent.height; ++row) {
        const ChildRows<displaced> rows(step, region, first, row, out);
        for (int i = 0; i < count; i += lanes) {
            const float* corner = &parent(first + 1 + i, row + 1);
            const CellChildren children = {load(corner), edge_midpoints<rule>(corner, 1, south + 1),
                                           edge_midpoints<rule>(corner, south, south + 1),
                                           edge_midpoints<rule>(corner, south + 1, 1)};
            // The gradient, from the cell's diagonals. The short one is 1 cell long, and the long one root 3.
            const Floats along = load(corner + south + 1) - children.corner;
            const Floats across = load(corner + south) - load(corner + 1);
            const Floats rise = hn::Sqrt(along * along + across * across * splat(1.0F / 3));
            rows.store(i, children,
                       rule == Interpolation::linear ? splat(amplitude.everywhere)
                                                     : largest_offset(amplitude, rise, children.centre));
        }
    }
}

/// The same for square cells.
template <Interpolation rule, bool displaced>
void refine_squares(const Refinement& step, GridView<const float> parent, const Region& region, int first,
                    int count, GridView<float> out) {
    const Amplitude amplitude = step.amplitude;
    // A ring buffer of the eastern midpoints of the last four parent rows, so that each is computed once.
    HWY_ALIGN float midpoints[4][run_cells];
    for (int row = 0; row < 3; ++row) {
        for (int i = 0; i < count; i += lanes) {
            store(eastern_midpoints<rule>(&parent(first + 1 + i, row)), midpoints[row] + i);
        }
    }
    for (int row = 0; row + 3 < parent.height; ++row) {
        const ChildRows<displaced> rows(step, region, first, row, out);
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

            rows.store(i, {corner, east, below, centre},
                       largest_offset<rule>(amplitude, north + i, south + i, centre));
        }
    }
}

template <bool displaced>
auto kernel_for(Interpolation rule) {
    using enum Interpolation;
    constexpr std::array kernels = {
        refine_squares<bilinear, displaced>, refine_squares<four_point, displaced>,
        refine_triangles<linear, displaced>, refine_triangles<butterfly, displaced>};
    return kernels[static_cast<std::size_t>(rule)];
}

}  // namespace

void refine_kernel(const Refinement& step, GridView<const float> parent, const Region& region,
                   GridView<float> out) {
    const auto run = step.amplitude != Amplitude{} ? kernel_for<true>(step.interpolation)
                                                   : kernel_for<false>(step.interpolation);
    const int cells = region.halved().width;
    for (int first = 0; first < cells;) {
        // A run may write past its end, and the next run overwrites that. Runs also end where the upper 32
        // bits of X change, since those key the hash.
        const int count = cells_before_wrap((region.x >> 1) + first, std::min(cells - first, run_cells));
        run(step, parent, region, first, count, out);
        first += count;
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(refine_kernel);

Region relief::parent_region(const Region& region) {
    const Region cells = region.halved();
    return {cells.x - 1, cells.z - 1, cells.width + 3, cells.height + 3};
}

void relief::refine(const Refinement& step, GridView<const float> parent, const Region& region,
                    GridView<float> out) {
    assert(parent.height >= parent_region(region).height);
    HWY_DYNAMIC_DISPATCH(refine_kernel)(step, parent, region, out);
}

}  // namespace tafoni
#endif
