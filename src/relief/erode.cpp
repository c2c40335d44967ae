#include "relief/erode.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/erode.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::Level;

/// No node sinks by more than this share of its drop in a pass, which keeps the passes stable.
constexpr float deepest_cut = 0.5F;
/// How much faster the ground creeps where it is steeper than the talus.
constexpr float slide_share = 0.03F;
/// The share of a pit's depth that silts up in a pass.
constexpr float silt_share = 0.5F;

/// Rain favours the steepest way down by the fourth power of the drop. On six neighbours that leaves a grain,
/// so there it is the square. `least` lets a pit overflow.
template <class Neighbours>
HWY_INLINE Floats attraction(Floats drop, Floats least) {
    const Floats floored = hn::Max(drop, least);
    const Floats squared = floored * floored;
    return Neighbours::count == relief::six.count ? squared : squared * squared;
}

/// Rain treats every way as at least this steep.
constexpr float least_slope = 1e-6F;
/// What the longer way does to a diagonal's attraction.
constexpr float diagonal_attraction = 0.25F;

/// The fields of a pass.
struct Pass {
    const float* mobility;
    const float* firmness;
    const float* heights;
    float* lowered;
    float* runoff;
    /// A node's runoff for each unit of attraction.
    float* outflow;
};

template <class Neighbours>
void cut(Neighbours around, const Level& level, const Pass pass, Run run) {
    const Floats least = splat(least_slope * level.cell);
    const Floats incision = splat(level.incision);
    const Floats creep = splat(level.creep);
    const Floats talus = splat(level.talus * level.cell);
    for (int i = run.first; i < run.end; i += lanes) {
        const Floats here = load(pass.heights + i);
        // Of the straight neighbours, and of the diagonal ones.
        Floats attractions[2] = {splat(0), splat(0)};
        Floats steepest[2] = {splat(-far), splat(-far)};
        Floats drops[2] = {splat(0), splat(0)};
#pragma GCC unroll 8
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            const int kind = direction < Neighbours::straight ? 0 : 1;
            const Floats drop = here - around.at(pass.heights + i, direction);
            attractions[kind] += attraction<Neighbours>(drop, least);
            steepest[kind] = hn::Max(steepest[kind], drop);
            drops[kind] += drop;
        }
        const Floats drop = hn::Max(steepest[0], steepest[1] * splat(per_diagonal));
        const Floats convexity = drops[0] + drops[1] * splat(per_diagonal);
        const Floats runoff = load(pass.runoff + i);
        const Floats firmness = load(pass.firmness + i);
        const Floats gentleness = hn::Min(firmness, splat(1));
        // Ground that is rougher than usual must keep more of its roughness.
        const Floats mildness =
            hn::Max(hn::Min(firmness, splat(1.3F) - splat(0.3F) * firmness), gentleness * splat(0.3F));
        const Floats power = hn::IfThenElse(
            hn::Gt(drop, splat(0)), gentleness * hn::Min(incision * hn::Sqrt(runoff), splat(deepest_cut)),
            splat(silt_share));
        const Floats sliding = hn::IfThenElseZero(hn::Gt(drop, talus), splat(slide_share));
        const Floats mobility = load(pass.mobility + i);
        store(here - mobility * (power * drop + (creep + sliding) * mildness * convexity), pass.lowered + i);
        store(mobility * runoff / (attractions[0] + attractions[1] * splat(diagonal_attraction)),
              pass.outflow + i);
    }
}

template <class Neighbours>
void gather(Neighbours around, const Level& level, const Pass pass, Run run) {
    const Floats least = splat(least_slope * level.cell);
    for (int i = run.first; i < run.end; i += lanes) {
        const Floats here = load(pass.heights + i);
        Floats rain[2] = {splat(1), splat(0)};
#pragma GCC unroll 8
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            rain[direction < Neighbours::straight ? 0 : 1] +=
                attraction<Neighbours>(around.at(pass.heights + i, direction) - here, least) *
                around.at(pass.outflow + i, direction);
        }
        store(rain[0] + rain[1] * splat(diagonal_attraction), pass.runoff + i);
    }
}

/// A tent filter along one axis.
void blur(const Field<float>& values, int stride, Field<float>& blurred) {
    constexpr int radius = relief::field_reach;
    const int size = values.size();
    const float* const value = values.begin();
    for (int i = 0; i < size; i += lanes) {
        Floats sum = load(value + i) * splat(radius + 1);
#pragma GCC unroll 8
        for (int step = 1; step <= radius; ++step) {
            sum += (load(value + i - step * stride) + load(value + i + step * stride)) *
                   splat(radius + 1 - step);
        }
        store(sum * splat(1.0F / ((radius + 1) * (radius + 1))), &blurred[i]);
    }
}

/// `before` is used up, and `spare` is working space.
void restore_mean(const Field<float>& mobility, Field<float>& before, Field<float>& spare,
                  Field<float>& heights) {
    const int size = heights.size();
    for (int i = 0; i < size; i += lanes) store(load(&before[i]) - load(&heights[i]), &before[i]);
    blur(before, 1, spare);
    blur(spare, heights.region().width, before);
    for (int i = 0; i < size; i += lanes)
        store(load(&heights[i]) + load(&mobility[i]) * load(&before[i]), &heights[i]);
}

}  // namespace

void erode_heights(const Level& level, const Field<float>& mobility, Field<float>& heights, Land& land) {
    Field<float> before = heights.clone();
    Field<float> lowered(land.region);
    Field<float> outflow(land.region);
    float* const buffers[2] = {heights.begin(), lowered.begin()};
    const Wavefront wavefront(land.region, 2 * level.erosion_passes);
    for (int band = 0; band < wavefront.bands(); ++band) {
        for (int i = 0; i < level.erosion_passes; ++i) {
            const Pass pass = {mobility.begin(),   land.firmness.begin(), buffers[i % 2],
                               buffers[1 - i % 2], land.runoff.begin(),   outflow.begin()};
            TAFONI_AROUND(land, cut, level, pass, wavefront.run(band, 2 * i));
            TAFONI_AROUND(land, gather, level, pass, wavefront.run(band, 2 * i + 1));
        }
    }
    if (level.erosion_passes % 2 == 1) std::swap(heights, lowered);
    restore_mean(mobility, before, lowered, heights);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(erode_heights);

void relief::erode(const Level& level, const Field<float>& mobility, Field<float>& heights, Land& land) {
    if (level.erosion_passes > 0) HWY_DYNAMIC_DISPATCH(erode_heights)(level, mobility, heights, land);
}

}  // namespace tafoni
#endif
