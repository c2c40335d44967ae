#include "io/kernels.h"

#include <cassert>
#include <cstring>
#include <limits>

// Highway includes this file again for each instruction set, and picks one of the copies at run time.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tafoni::io::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

/// Calls step(d, i) for whole vectors from `first`, and then for single lanes up to `end`. `d` is Highway's
/// tag for the vector type, and `i` the index of its first element.
template <class T, class Step>
HWY_INLINE void for_each_vector(std::size_t first, std::size_t end, const Step& step) {
    const hn::ScalableTag<T> d;
    std::size_t i = first;
    for (; i + hn::Lanes(d) <= end; i += hn::Lanes(d)) step(d, i);
    for (; i < end; ++i) step(hn::CappedTag<T, 1>(), i);
}

std::size_t quantize_row(std::span<const float> values, Range range, std::endian order, std::uint8_t* bytes) {
    constexpr float max_level = 65535;
    const auto low = static_cast<float>(range.low);
    const auto high = static_cast<float>(range.high);
    const double steps_per_unit = high > low ? max_level / (double{high} - low) : 0;
    const auto scale =
        static_cast<float>(std::min<double>(steps_per_unit, std::numeric_limits<float>::max()));

    std::size_t clipped = 0;
    for_each_vector<float>(0, values.size(), [&](auto d, std::size_t i) HWY_ATTR {
        const hn::Rebind<std::int32_t, decltype(d)> ints;
        const hn::Rebind<std::uint16_t, decltype(d)> words;
        const auto value = hn::LoadU(d, values.data() + i);
        clipped += hn::CountTrue(d, hn::Or(hn::Lt(value, hn::Set(d, low)), hn::Gt(value, hn::Set(d, high))));

        auto level = hn::Mul(hn::Sub(value, hn::Set(d, low)), hn::Set(d, scale));
        // A comparison treats NaN the same on every SIMD target; Max does not.
        level = hn::Min(hn::IfThenElseZero(hn::Gt(level, hn::Zero(d)), level), hn::Set(d, max_level));
        auto word = hn::DemoteTo(words, hn::ConvertTo(ints, hn::Add(level, hn::Set(d, 0.5F))));
        if (order == std::endian::big) word = hn::Or(hn::ShiftLeft<8>(word), hn::ShiftRight<8>(word));
        hn::StoreU(word, words, reinterpret_cast<std::uint16_t*>(bytes) + i);
    });
    return clipped;
}

void drop_alpha(std::span<const Pixel> pixels, std::uint8_t* bytes) {
    for_each_vector<std::uint8_t>(0, pixels.size(), [&](auto d, std::size_t i) HWY_ATTR {
        hn::Vec<decltype(d)> red, green, blue, alpha;
        hn::LoadInterleaved4(d, reinterpret_cast<const std::uint8_t*>(&pixels[i]), red, green, blue, alpha);
        hn::StoreInterleaved3(red, green, blue, d, bytes + 3 * i);
    });
}

void paeth_row(std::span<const std::uint8_t> row, const std::uint8_t* above, std::size_t pixel_bytes,
               std::uint8_t* filtered) {
    // The first pixel has no left neighbour, so its prediction is the pixel above.
    for (std::size_t i = 0; i < pixel_bytes; ++i) filtered[i] = row[i] - above[i];
    for_each_vector<std::int16_t>(pixel_bytes, row.size(), [&](auto d, std::size_t i) HWY_ATTR {
        const hn::Rebind<std::uint8_t, decltype(d)> narrow;
        const auto left = hn::PromoteTo(d, hn::LoadU(narrow, row.data() + i - pixel_bytes));
        const auto up = hn::PromoteTo(d, hn::LoadU(narrow, above + i));
        const auto corner = hn::PromoteTo(d, hn::LoadU(narrow, above + i - pixel_bytes));
        // The prediction is whichever of the three lies nearest to left + up - corner.
        const auto left_distance = hn::Abs(hn::Sub(up, corner));
        const auto up_distance = hn::Abs(hn::Sub(left, corner));
        const auto corner_distance = hn::Abs(hn::Add(hn::Sub(up, corner), hn::Sub(left, corner)));
        const auto prediction =
            hn::IfThenElse(hn::Gt(left_distance, hn::Min(up_distance, corner_distance)),
                           hn::IfThenElse(hn::Gt(up_distance, corner_distance), corner, up), left);
        hn::StoreU(hn::Sub(hn::LoadU(narrow, row.data() + i), hn::DemoteTo(narrow, prediction)), narrow,
                   filtered + i);
    });
}

}  // namespace tafoni::io::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni::io {

HWY_EXPORT(quantize_row);
HWY_EXPORT(drop_alpha);
HWY_EXPORT(paeth_row);

std::size_t quantize(std::span<const float> values, Range range, std::endian order, std::uint8_t* bytes) {
    return HWY_DYNAMIC_DISPATCH(quantize_row)(values, range, order, bytes);
}

void pack_pixels(std::span<const Pixel> pixels, bool with_alpha, std::uint8_t* bytes) {
    if (with_alpha) {
        std::memcpy(bytes, pixels.data(), pixels.size_bytes());
    } else {
        HWY_DYNAMIC_DISPATCH(drop_alpha)(pixels, bytes);
    }
}

void paeth_filter(std::span<const std::uint8_t> row, const std::uint8_t* above, std::size_t pixel_bytes,
                  std::uint8_t* filtered) {
    assert(pixel_bytes > 0 && row.size() % pixel_bytes == 0);
    HWY_DYNAMIC_DISPATCH(paeth_row)(row, above, pixel_bytes, filtered);
}

}  // namespace tafoni::io
#endif
