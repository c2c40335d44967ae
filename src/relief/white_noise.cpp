#include "relief/white_noise.h"

#include "relief/magnify.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/white_noise.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {

void white_noise_kernel(const Random& random, NodeField<float>& noise) {
    const Region& region = noise.region();
    for (int row = 0; row < region.height; ++row) {
        // The hash is keyed by the row and the upper 32 bits of X, so a row is split into runs where those
        // change. A run may write past its end, and the next run overwrites that.
        for (int first = 0; first < region.width;) {
            const std::int64_t x = region.x + first;
            const int count = cells_before_wrap(x, region.width - first);
            const RowHash hash(random.bits(x >> 32, region.z + row));
            for (int i = 0; i < count; i += lanes) {
                // Signed 32-bit hashes, scaled by 2^-31.
                store(as_signed(hash.at(static_cast<std::uint32_t>(x + i))) * splat(0x1p-31F),
                      &noise[row * region.width + first + i]);
            }
            first += count;
        }
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(white_noise_kernel);

relief::NodeField<float> relief::white_noise(const Random& random, const Region& region) {
    NodeField<float> noise(region);
    HWY_DYNAMIC_DISPATCH(white_noise_kernel)(random, noise);
    return noise;
}

relief::NodeField<float> relief::smooth_noise(const Random& random, int octaves, const Region& region) {
    return magnified(
        Interpolation::four_point, [&](const Region& nodes) { return white_noise(random, nodes); }, octaves,
        region);
}

}  // namespace tafoni
#endif
