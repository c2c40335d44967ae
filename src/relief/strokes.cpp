#include "relief/strokes.h"

#include "relief/white_noise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/strokes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {

std::vector<int> find_stroke_starts_kernel(const relief::StrokeStyle& style, const Random& random,
                                           const relief::Slopes& slopes, const Region& starts) {
    constexpr float densest_swarm = 3;
    const NodeField<float> swarms = relief::smooth_noise(random.fork("swarms"), 4, starts);
    const auto density_at = [&](int node, int i) HWY_ATTR {
        return splat(style.density) *
               smoothstep(style.full_slope / 3, style.full_slope, load(&slopes.slope[node])) *
               hn::Min(splat(1) + splat(1.5F) * load(&swarms[i]), splat(densest_swarm));
    };
    return pick_nodes(slopes.slope.region(), relief::white_noise(random.fork("starts"), starts), density_at);
}

void apply_strokes_kernel(const relief::StrokeCanvas& canvas, relief::Mantle& mantle, LandGrid& child) {
    // The soil thins by this fraction of a stroke's depth.
    constexpr float stripped_soil = 0.3F;
    const Region& region = child.region;
    for (int row = 0; row < region.height; ++row) {
        const int first = canvas.ridges.region().index(region.x, region.z + row);
        for (int column = 0; column < region.width; column += lanes) {
            const int node = row * region.width + column;
            const Floats change = hn::IfThenElseZero(
                hn::FirstN(floats, region.width - column),
                load(&canvas.ridges[first + column]) - load(&canvas.furrows[first + column]));
            store(load(&child.ground[node]) + change, &child.ground[node]);
            store(load(&mantle.soil[node]) - hn::Abs(change) * splat(stripped_soil), &mantle.soil[node]);
        }
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(find_stroke_starts_kernel);
HWY_EXPORT(apply_strokes_kernel);

std::vector<int> relief::find_stroke_starts(const StrokeStyle& style, const Random& random,
                                            const Slopes& slopes, const Region& starts) {
    if (style.density <= 0 || starts.size() == 0) return {};
    return HWY_DYNAMIC_DISPATCH(find_stroke_starts_kernel)(style, random, slopes, starts);
}

void relief::apply_strokes(const StrokeCanvas& canvas, Mantle& mantle, LandGrid& child) {
    HWY_DYNAMIC_DISPATCH(apply_strokes_kernel)(canvas, mantle, child);
}

}  // namespace tafoni
#endif
