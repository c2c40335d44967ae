#include "relief/dice.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/dice.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {

void roll_rows(const Random& random, Field<float>& dice) {
    const Region& region = dice.region();
    for (int row = 0; row < region.height; ++row) {
        // What a run writes past its end, the next one overwrites.
        for (int first = 0; first < region.width;) {
            const std::int64_t x = region.x + first;
            const int count = cells_before_wrap(x, region.width - first);
            const RowHash hash(random.bits(x >> 32, region.z + row));
            for (int i = 0; i < count; i += lanes) {
                store(as_signed(hash.at(static_cast<std::uint32_t>(x + i))) * splat(0x1p-31F),
                      &dice[row * region.width + first + i]);
            }
            first += count;
        }
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(roll_rows);

relief::Field<float> relief::roll_dice(const Random& random, const Region& region) {
    Field<float> dice(region);
    HWY_DYNAMIC_DISPATCH(roll_rows)(random, dice);
    return dice;
}

}  // namespace tafoni
#endif
