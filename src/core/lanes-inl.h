// Helpers for SIMD kernels written with the Highway library, which compiles this file once for each
// instruction set. To give identical results on all of them, kernels must avoid MulAdd, approximate
// reciprocals and sums across lanes.

// Highway's guard: the file is read again whenever the target changes.
#if defined(TAFONI_CORE_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef TAFONI_CORE_LANES_INL_H
#undef TAFONI_CORE_LANES_INL_H
#else
#define TAFONI_CORE_LANES_INL_H
#endif

#include "core/widest_vector.h"

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Highway's tags, which select a vector's lane type. A "word" is 32 unsigned bits.
inline constexpr hn::CappedTag<float, widest_vector> floats;
inline constexpr hn::CappedTag<std::int32_t, widest_vector> ints;
inline constexpr hn::CappedTag<std::uint32_t, widest_vector> words;
inline constexpr int lanes = static_cast<int>(hn::MaxLanes(floats));

using Floats = decltype(hn::Zero(floats));
using Ints = decltype(hn::Zero(ints));
using Words = decltype(hn::Zero(words));

HWY_INLINE Floats splat(float value) {
    return hn::Set(floats, value);
}

HWY_INLINE Floats load(const float* from) {
    return hn::LoadU(floats, from);
}

HWY_INLINE void store(Floats value, float* to) {
    hn::StoreU(value, floats, to);
}

HWY_INLINE Floats clamp(Floats value, float low, float high) {
    return hn::Min(hn::Max(value, splat(low)), splat(high));
}

/// Reads random bits as signed integers, and converts them to floats in [-2^31, 2^31].
HWY_INLINE Floats as_signed(Words bits) {
    return hn::ConvertTo(floats, hn::BitCast(ints, bits));
}

using Mask = decltype(hn::FirstN(floats, 0));

/// Stream compaction: moves the lanes that a mask picks to the front. Below AVX-512, Highway 1.0's Compress
/// copies its table onto the stack at every call, which takes ten times as long as this.
class LaneCompactor {
public:
    HWY_INLINE explicit LaneCompactor(Mask mask) : mask_(mask) {}

    [[nodiscard]] HWY_INLINE int count() const { return static_cast<int>(hn::CountTrue(floats, mask_)); }

    [[nodiscard]] HWY_INLINE Floats operator()(Floats value) const {
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_SSSE3
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(floats, mask_, bits.data());
        return hn::TableLookupLanes(value, hn::SetTableIndices(floats, shuffles[bits[0]].data()));
#else
        return hn::Compress(value, mask_);
#endif
    }

    [[nodiscard]] HWY_INLINE Words operator()(Words value) const {
        return hn::BitCast(words, (*this)(hn::BitCast(floats, value)));
    }

private:
    /// For each 8-lane mask: the indices of its set lanes, in order, as a shuffle.
    static constexpr auto shuffles = [] {
        std::array<std::array<std::int32_t, 8>, 256> table{};
        for (std::size_t bits = 0; bits < table.size(); ++bits) {
            for (int lane = 0, count = 0; lane < 8; ++lane) {
                if (bits >> lane & 1) table[bits][count++] = lane;
            }
        }
        return table;
    }();

    Mask mask_;
};

/// Hashes a row of grid points to 32 random bits each, a vector at a time. `key` must be a hash of the row
/// and of the upper 32 bits of the points' 64-bit X.
class RowHash {
public:
    HWY_INLINE explicit RowHash(std::uint64_t key)
        : start_(hn::Iota(words, 0) * hn::Set(words, stride) +
                 hn::Set(words, static_cast<std::uint32_t>(key))),
          salt_(hn::Set(words, static_cast<std::uint32_t>(key >> 32))) {}

    /// Hashes of the points x, x + 1, ..., one a lane, where `x` is the lower 32 bits of X:
    ///   hash = murmur3_finaliser(low_half(key) + x * stride)
    /// The key's upper half is added midway, so that rows are not shifted copies of each other.
    [[nodiscard]] HWY_INLINE Words at(std::uint32_t x) const {
        Words bits = start_ + hn::Set(words, x * stride);
        bits = hn::Xor(bits, hn::ShiftRight<16>(bits)) * hn::Set(words, 0x85ebca6b) + salt_;
        bits = hn::Xor(bits, hn::ShiftRight<13>(bits)) * hn::Set(words, 0xc2b2ae35);
        return hn::Xor(bits, hn::ShiftRight<16>(bits));
    }

private:
    static constexpr std::uint32_t stride = 0x9e3779b9;  ///< 2^32 over the golden ratio.

    Words start_;  ///< Each lane's term of the sequence at x = 0.
    Words salt_;   ///< The key's upper half.
};

/// How many of the `count` points from `x` on share the upper 32 bits of X, and so can share a RowHash.
HWY_INLINE int cells_before_wrap(std::int64_t x, int count) {
    return static_cast<int>(std::min<std::int64_t>(count, (x | 0xffffffff) - x + 1));
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
