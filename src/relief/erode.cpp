#include "relief/erode.h"

#include "platform/compiler.h"

#include <cassert>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/erode.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::LevelParams;

/// No node sinks by more than this fraction of its drop in one pass, which keeps the passes stable.
constexpr float max_incision = 0.5F;
/// The extra creep of ground that is steeper than the talus slope.
constexpr float slide_rate = 0.03F;
/// The fraction of a pit's depth that silts up in one pass.
constexpr float pit_fill_rate = 0.5F;

/// A neighbour's unnormalised share of a node's runoff: drop^4 on a square grid. On a triangular grid it is
/// drop^2, since drop^4 would show the grid's directions. The lower limit on the drop lets a pit overflow.
template <class Neighbours>
HWY_INLINE Floats flow_weight(Floats drop, Floats min_weighted_drop) {
    const Floats floored = hn::Max(drop, min_weighted_drop);
    const Floats squared = floored * floored;
    return Neighbours::count == relief::six_neighbours.count ? squared : squared * squared;
}

/// Flow treats every direction as at least this steep.
constexpr float min_flow_slope = 1e-6F;
/// Corrects a diagonal's flow weight for its length: 1 / sqrt(2)^4.
constexpr float diagonal_flow_weight = 0.25F;

/// The arrays that one pass reads and writes.
struct ErosionPass {
    const float* mobility;
    const float* firmness;  ///< About 1 on bedrock, more on rough ground, and 0 on valley floors.
    const float* heights;
    float* lowered;  ///< The heights after the pass.
    float* runoff;
    /// A node's runoff divided by the sum of its flow weights.
    float* outflow;
};

/// Lowers each node by stream-power incision and hillslope creep (diffusion), and computes its outflow:
///   height -= mobility * (erodibility * incision * sqrt(runoff) * drop + creep * convexity)
/// The code adds a cap on the incision, the filling of pits, and faster creep on steep ground.
template <class Neighbours>
void incise(Neighbours stencil, const LevelParams& level, const ErosionPass pass, NodeRun run) {
    const Floats min_weighted_drop = splat(min_flow_slope * level.cell);
    const Floats incision = splat(level.incision);
    const Floats creep = splat(level.creep);
    const Floats talus_drop = splat(level.talus * level.cell);
    for (int i = run.first; i < run.end; i += lanes) {
        const Floats here = load(pass.heights + i);
        // Index 0 is for the straight neighbours, and 1 for the diagonal ones.
        Floats flow_weights[2] = {splat(0), splat(0)};
        Floats steepest[2] = {splat(-unbounded), splat(-unbounded)};
        Floats drop_sums[2] = {splat(0), splat(0)};
        TAFONI_UNROLL(8)
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            const int kind = direction < Neighbours::straight ? 0 : 1;
            const Floats drop = here - stencil.at(pass.heights + i, direction);
            flow_weights[kind] += flow_weight<Neighbours>(drop, min_weighted_drop);
            steepest[kind] = hn::Max(steepest[kind], drop);
            drop_sums[kind] += drop;
        }
        const Floats drop = hn::Max(steepest[0], steepest[1] * splat(inverse_diagonal));
        const Floats convexity = drop_sums[0] + drop_sums[1] * splat(inverse_diagonal);
        const Floats runoff = load(pass.runoff + i);
        const Floats firmness = load(pass.firmness + i);
        const Floats erodibility = hn::Min(firmness, splat(1));
        // Creep equals the firmness up to 1. Above that it falls by 0.3 for each unit, down to 0.3, so that
        // rough ground keeps its roughness.
        const Floats creep_scale =
            hn::Max(hn::Min(firmness, splat(1.3F) - splat(0.3F) * firmness), erodibility * splat(0.3F));
        // The fraction of the drop that is removed. In a pit the drop is negative, so the node rises.
        const Floats eroded_fraction = hn::IfThenElse(
            hn::Gt(drop, splat(0)), erodibility * hn::Min(incision * hn::Sqrt(runoff), splat(max_incision)),
            splat(pit_fill_rate));
        const Floats sliding = hn::IfThenElseZero(hn::Gt(drop, talus_drop), splat(slide_rate));
        const Floats mobility = load(pass.mobility + i);
        store(here - mobility * (eroded_fraction * drop + (creep + sliding) * creep_scale * convexity),
              pass.lowered + i);
        store(mobility * runoff / (flow_weights[0] + flow_weights[1] * splat(diagonal_flow_weight)),
              pass.outflow + i);
    }
}

/// Sets each node's runoff to its own rain plus the inflow from its neighbours.
template <class Neighbours>
void accumulate_runoff(Neighbours stencil, const LevelParams& level, const ErosionPass pass, NodeRun run) {
    const Floats min_weighted_drop = splat(min_flow_slope * level.cell);
    for (int i = run.first; i < run.end; i += lanes) {
        const Floats here = load(pass.heights + i);
        Floats inflow[2] = {splat(1), splat(0)};
        TAFONI_UNROLL(8)
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            inflow[direction < Neighbours::straight ? 0 : 1] +=
                flow_weight<Neighbours>(stencil.at(pass.heights + i, direction) - here, min_weighted_drop) *
                stencil.at(pass.outflow + i, direction);
        }
        store(inflow[0] + inflow[1] * splat(diagonal_flow_weight), pass.runoff + i);
    }
}

/// A tent filter along one axis. `stride` is 1 for X, and the width for Z.
void tent_blur(const NodeField<float>& values, int stride, NodeField<float>& blurred) {
    constexpr int radius = relief::field_padding_rows;
    const int size = values.size();
    const float* const value = values.begin();
    for (int i = 0; i < size; i += lanes) {
        Floats sum = load(value + i) * splat(radius + 1);
        TAFONI_UNROLL(8)
        for (int step = 1; step <= radius; ++step) {
            sum += (load(value + i - step * stride) + load(value + i + step * stride)) *
                   splat(radius + 1 - step);
        }
        store(sum * splat(1.0F / ((radius + 1) * (radius + 1))), &blurred[i]);
    }
}

/// Adds the eroded depth back, blurred. `before` and `scratch` are overwritten.
void restore_mean(const NodeField<float>& mobility, NodeField<float>& before, NodeField<float>& scratch,
                  NodeField<float>& heights) {
    const int size = heights.size();
    for (int i = 0; i < size; i += lanes) store(load(&before[i]) - load(&heights[i]), &before[i]);
    tent_blur(before, 1, scratch);
    tent_blur(scratch, heights.region().width, before);
    for (int i = 0; i < size; i += lanes)
        store(load(&heights[i]) + load(&mobility[i]) * load(&before[i]), &heights[i]);
}

}  // namespace

void erode_kernel(const LevelParams& level, const NodeField<float>& mobility, NodeField<float>& heights,
                  LandGrid& land) {
    NodeField<float> before = heights.clone();
    NodeField<float> lowered(land.region);
    NodeField<float> outflow(land.region);
    float* const buffers[2] = {heights.begin(), lowered.begin()};
    // The passes are interleaved band by band, to stay in the cache. Each has two steps.
    const Wavefront wavefront(land.region, 2 * level.erosion_passes);
    for (int band = 0; band < wavefront.bands(); ++band) {
        for (int i = 0; i < level.erosion_passes; ++i) {
            const ErosionPass pass = {mobility.begin(),   land.firmness.begin(), buffers[i % 2],
                                      buffers[1 - i % 2], land.runoff.begin(),   outflow.begin()};
            TAFONI_WITH_STENCIL(land, incise, level, pass, wavefront.run(band, 2 * i));
            TAFONI_WITH_STENCIL(land, accumulate_runoff, level, pass, wavefront.run(band, 2 * i + 1));
        }
    }
    if (level.erosion_passes % 2 == 1) std::swap(heights, lowered);
    restore_mean(mobility, before, lowered, heights);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(erode_kernel);

void relief::erode(const LevelParams& level, const NodeField<float>& mobility, NodeField<float>& heights,
                   LandGrid& land) {
    assert(mobility.region() == land.region && heights.region() == land.region);
    if (level.erosion_passes > 0) HWY_DYNAMIC_DISPATCH(erode_kernel)(level, mobility, heights, land);
}

}  // namespace tafoni
#endif
