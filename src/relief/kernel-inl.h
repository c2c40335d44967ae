// What the stages' Highway kernels share.

// Highway's guard: the file is read again whenever the target changes.
#if defined(TAFONI_RELIEF_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TAFONI_RELIEF_KERNEL_INL_H
#undef TAFONI_RELIEF_KERNEL_INL_H
#else
#define TAFONI_RELIEF_KERNEL_INL_H
#endif

#include "core/lanes-inl.h"
#include "relief/land.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {

using relief::Field;
using relief::Land;

/// Beyond any height, yet safe to add to.
inline constexpr float far = 1e9F;
/// One over the length of a diagonal step.
inline constexpr float per_diagonal = 0.70710678F;

/// A neighbourhood as constants, so that loops over it unroll.
template <int neighbours>
struct Around {
    static constexpr int count = neighbours;
    static constexpr int straight =
        neighbours == relief::six.count ? relief::six.straight : relief::eight.straight;

    /// The neighbours of the nodes from `node` on.
    [[nodiscard]] HWY_INLINE Floats at(const float* node, int direction) const {
        return load(node + offset(direction));
    }
    [[nodiscard]] HWY_INLINE std::ptrdiff_t offset(int direction) const {
        return relief::steps[direction].z * stride + relief::steps[direction].x;
    }

    std::ptrdiff_t stride;
};

/// Calls a kernel with the `Around` of `land`, and the other arguments.
#define TAFONI_AROUND(land, kernel, ...)                                                                   \
    ((land).neighbourhood.count == relief::six.count ? kernel(Around<6>{(land).region.width}, __VA_ARGS__) \
                                                     : kernel(Around<8>{(land).region.width}, __VA_ARGS__))

/// A run of a field's nodes that starts on a vector.
struct Run {
    int first;
    int end;
};

/// Orders the passes of a stencil so that each follows a row behind the last, through a band that stays in
/// the processor's cache. A pass may read what the one before wrote, and overwrite what that one read.
class Wavefront {
public:
    Wavefront(const Region& region, int passes)
        : size_(region.size()), lag_((region.width / widest_vector + 2) * widest_vector), passes_(passes) {}

    [[nodiscard]] int bands() const { return (size_ + passes_ * lag_) / (band_rows * lag_) + 1; }
    [[nodiscard]] Run run(int band, int pass) const {
        const int first = (band * band_rows - pass) * lag_;
        return {std::max(first, 0), std::min(first + band_rows * lag_, size_)};
    }

private:
    static constexpr int band_rows = 2;

    int size_;
    int lag_;
    int passes_;
};

/// One byte a lane.
HWY_INLINE Ints load_bytes(const std::uint8_t* from) {
    return hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::uint8_t, decltype(ints)>(), from));
}

HWY_INLINE void store_bytes(Ints values, std::uint8_t* to) {
    const hn::Rebind<std::uint8_t, decltype(ints)> bytes;
    hn::StoreU(hn::DemoteTo(bytes, values), bytes, to);
}

/// A bit for each of the first `count` lanes that is true.
template <class Tag, class Mask>
HWY_INLINE std::uint64_t true_lanes(Tag tag, Mask mask, int count) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(tag, mask, reinterpret_cast<std::uint8_t*>(&bits));
    return count < 64 ? bits & ((std::uint64_t{1} << count) - 1) : bits;
}

HWY_INLINE auto equals(Ints values, int wanted) {
    return hn::RebindMask(floats, hn::Eq(values, hn::Set(ints, wanted)));
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
