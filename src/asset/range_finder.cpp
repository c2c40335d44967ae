#include "asset/range_finder.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "asset/range_finder.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Extends `low` and `high` to include the samples. It uses comparisons, which skip NaN on every SIMD target;
// Min and Max do not.
void update_min_max(GridView<const float> samples, float& low, float& high) {
    const hn::ScalableTag<float> d;
    const int lanes = static_cast<int>(hn::Lanes(d));
    auto lows = hn::Set(d, low);
    auto highs = hn::Set(d, high);
    for (int row = 0; row < samples.height; ++row) {
        const float* values = samples.row(row).data();
        int i = 0;
        for (; i + lanes <= samples.width; i += lanes) {
            const auto next = hn::LoadU(d, values + i);
            lows = hn::IfThenElse(hn::Lt(next, lows), next, lows);
            highs = hn::IfThenElse(hn::Gt(next, highs), next, highs);
        }
        for (; i < samples.width; ++i) {
            low = std::min(low, values[i]);
            high = std::max(high, values[i]);
        }
    }
    low = std::min(low, hn::GetLane(hn::MinOfLanes(d, lows)));
    high = std::max(high, hn::GetLane(hn::MaxOfLanes(d, highs)));
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(update_min_max);

void RangeFinder::add(GridView<const float> samples) {
    HWY_DYNAMIC_DISPATCH(update_min_max)(samples, low_, high_);
}

void RangeFinder::add(const RangeFinder& other) {
    low_ = std::min(low_, other.low_);
    high_ = std::max(high_, other.high_);
}

Range RangeFinder::range() const {
    // -0 and +0 compare equal, so which is kept depends on the order of the samples. Adding 0.0 turns both
    // into +0.
    return low_ <= high_ ? Range{low_ + 0.0, high_ + 0.0} : Range{};
}

}  // namespace tafoni
#endif
