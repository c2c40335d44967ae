// Stencils, pass scheduling and byte loads for the Highway (SIMD) kernels of the terrain refinement stages.
// Kernels walk a row-major grid of nodes as one long array, a vector at a time.

// Highway's guard: the file is read again whenever the target changes.
#if defined(TAFONI_RELIEF_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TAFONI_RELIEF_KERNEL_INL_H
#undef TAFONI_RELIEF_KERNEL_INL_H
#else
#define TAFONI_RELIEF_KERNEL_INL_H
#endif

#include "core/lanes-inl.h"
#include "relief/land_grid.h"

#include <bit>
#include <vector>

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {

using relief::LandGrid;
using relief::NodeField;

/// Beyond any height, yet safe to add to.
inline constexpr float unbounded = 1e9F;
/// One over the length of a diagonal step.
inline constexpr float inverse_diagonal = 0.70710678F;

/// A grid's 6 or 8 neighbour directions as constants, so that loops over them unroll. The first `straight`
/// directions are one cell long, and the rest are diagonals.
template <int neighbours>
struct Stencil {
    static constexpr int count = neighbours;
    static constexpr int straight = neighbours == relief::six_neighbours.count
                                        ? relief::six_neighbours.straight
                                        : relief::eight_neighbours.straight;

    /// Loads the neighbours in `direction` of a vector of nodes that starts at `node`.
    [[nodiscard]] HWY_INLINE Floats at(const float* node, int direction) const {
        return load(node + offset(direction));
    }
    [[nodiscard]] HWY_INLINE std::ptrdiff_t offset(int direction) const {
        return relief::steps[direction].z * stride + relief::steps[direction].x;
    }

    std::ptrdiff_t stride;  ///< The grid's width in nodes.
};

/// Calls a kernel with the `Stencil` of `land`, followed by the other arguments.
#define TAFONI_WITH_STENCIL(land, kernel, ...)                  \
    ((land).neighbourhood.count == relief::six_neighbours.count \
         ? kernel(Stencil<6>{(land).region.width}, __VA_ARGS__) \
         : kernel(Stencil<8>{(land).region.width}, __VA_ARGS__))

/// A range of node indices that starts at a multiple of the vector width.
struct NodeRun {
    int first;
    int end;
};

/// Time skewing: orders the passes of a stencil so that each runs one row behind the last, in a band that
/// stays in the processor's cache. A pass may read the output of the pass before, and overwrite that pass's
/// input. The caller loops over the bands, and within each band over the passes.
class Wavefront {
public:
    Wavefront(const Region& region, int passes)
        : size_(region.size()),
          lag_((region.width / widest_vector + 2) * widest_vector),
          band_(in_whole_vectors(band_rows * region.width)),
          passes_(passes) {}

    [[nodiscard]] int bands() const { return (size_ + passes_ * lag_) / band_ + 1; }
    /// The nodes that `pass` must process in `band`. There may be none.
    [[nodiscard]] NodeRun run(int band, int pass) const {
        const int first = band * band_ - pass * lag_;
        return {std::max(first, 0), std::min(first + band_, size_)};
    }

private:
    static constexpr int band_rows = 4;

    int size_;  ///< The number of nodes.
    /// How many nodes each pass trails the last: over a row and a vector, since a pass may overrun its run.
    int lag_;
    int band_;  ///< The nodes in a band.
    int passes_;
};

/// A field's values at a vector of nodes and at their neighbours. Moving it down a row takes three loads in
/// place of nine.
class SlidingWindow {
public:
    /// Starts one row above the nodes at `top`, so that the first `slide` brings it to them.
    HWY_INLINE SlidingWindow(const float* top, std::ptrdiff_t stride)
        : next_(top + stride), stride_(stride), rows_{row_at(top), row_at(top - stride), row_at(top)} {}

    HWY_INLINE void slide() {
        rows_[0] = rows_[1];
        rows_[1] = rows_[2];
        rows_[2] = row_at(next_);
        next_ += stride_;
    }

    [[nodiscard]] HWY_INLINE Floats centre() const { return rows_[1].middle; }
    [[nodiscard]] HWY_INLINE Floats at(int direction) const {
        const relief::Step step = relief::steps[direction];
        const Row& row = rows_[1 + step.z];
        return step.x < 0 ? row.west : step.x > 0 ? row.east : row.middle;
    }

private:
    struct Row {
        Floats west, middle, east;
    };

    HWY_INLINE static Row row_at(const float* nodes) {
        return {load(nodes - 1), load(nodes), load(nodes + 1)};
    }

    const float* next_;
    std::ptrdiff_t stride_;
    Row rows_[3];
};

/// Calls `body(node, window)` for vectors of nodes that cover the run, column by column, with a window on
/// `field` around each. Vectors may overlap, and pass the run's end, so `body` must not change what it reads.
template <class Body>
HWY_INLINE void for_each_window(const float* field, std::ptrdiff_t stride, NodeRun run, const Body& body) {
    const std::ptrdiff_t last_top = std::min<std::ptrdiff_t>(run.first + stride, run.end);
    for (std::ptrdiff_t top = run.first; top < last_top; top += lanes) {
        SlidingWindow window(field + top, stride);
        for (std::ptrdiff_t node = top; node < run.end; node += stride) {
            window.slide();
            body(node, window);
        }
    }
}

/// Widens one byte into each lane.
HWY_INLINE Ints load_bytes(const std::uint8_t* from) {
    return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::uint8_t, decltype(ints)>(), from));
}

HWY_INLINE void store_bytes(Ints values, std::uint8_t* to) {
    const hn::Rebind<std::uint8_t, decltype(ints)> bytes;
    hn::StoreU(hn::DemoteTo(bytes, values), bytes, to);
}

/// The depth of the soil in metres.
HWY_INLINE Floats load_soil(const LandGrid& land, int node) {
    const auto units = hn::LoadU(hn::Rebind<std::int8_t, decltype(ints)>(), &land.soil[node]);
    return hn::ConvertTo(floats, hn::PromoteTo(ints, units)) * splat(relief::soil_unit);
}

HWY_INLINE Floats mix(Floats from, Floats to, Floats t) {
    return from + (to - from) * t;
}

/// 0 where `x` is at `from`, and 1 where it is at `to`, which may be the smaller.
HWY_INLINE Floats smoothstep(float from, float to, Floats x) {
    const Floats t = clamp((x - splat(from)) * splat(1 / (to - from)), 0, 1);
    return t * t * (splat(3) - (t + t));
}

/// 0 under soil, and 1 on bare rock.
HWY_INLINE Floats bareness_at(const LandGrid& land, int node) {
    return smoothstep(0.2F, -0.2F, load_soil(land, node));
}

/// Adds exactly `count` values to those of `sums`.
HWY_INLINE void add_row(const float* values, int count, float* sums) {
    for (int i = 0; i < count; i += lanes)
        store(load(sums + i) + hn::IfThenElseZero(hn::FirstN(floats, count - i), load(values + i)), sums + i);
}

/// A bit for each of the first `count` lanes that is true.
template <class Tag, class Mask>
HWY_INLINE std::uint64_t true_lanes(Tag tag, Mask mask, int count) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return count < 64 ? bits & ((std::uint64_t{1} << count) - 1) : bits;
}

/// Appends `first + lane` for each of the first `count` lanes that is true.
template <class Tag, class Mask>
HWY_INLINE void append_true_lanes(Tag tag, Mask mask, int first, int count, std::vector<int>& nodes) {
    for (auto bits = true_lanes(tag, mask, count); bits != 0; bits &= bits - 1)
        nodes.push_back(first + std::countr_zero(bits));
}

/// Picks nodes at random, in ascending order. `chances` is white noise over the part of `grid` to pick from.
/// `density_at(node, i)` gives the probabilities, from the first lane's index in `grid` and in `chances`.
template <class DensityAt>
HWY_INLINE std::vector<int> pick_nodes(const Region& grid, const NodeField<float>& chances,
                                       const DensityAt& density_at) {
    const Region& part = chances.region();
    std::vector<int> nodes;
    for (int row = 0; row < part.height; ++row) {
        const int first = grid.index(part.x, part.z + row);
        for (int column = 0; column < part.width; column += lanes) {
            const int i = row * part.width + column;
            const Floats chance = splat(0.5F) + splat(0.5F) * load(&chances[i]);
            append_true_lanes(floats, hn::Lt(chance, density_at(first + column, i)), first + column,
                              part.width - column, nodes);
        }
    }
    return nodes;
}

/// Compares integers, and returns a mask for selecting floats.
HWY_INLINE auto equals(Ints values, int wanted) {
    return hn::RebindMask(floats, hn::Eq(values, hn::Set(ints, wanted)));
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
