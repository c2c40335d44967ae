#include "relief/hillslopes.h"

#include "platform/compiler.h"
#include "relief/white_noise.h"

#include <cassert>
#include <numbers>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/hillslopes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::LevelParams;

/// Minimum rises vary at random by this fraction, so that neither flats nor slopes show the grid's
/// directions.
constexpr float rise_variation = 0.6F;

/// The bed of a lake or the sea sinks by this fraction of its neighbours' total *lift*: how far the fill left
/// them above their floors.
constexpr float shore_sink_rate = 0.35F;

/// Finds the water level that each node's neighbours must stand above.
template <class Neighbours>
void find_water_levels(Neighbours stencil, const LevelParams& level, const LandGrid& land,
                       NodeField<float>& water_levels) {
    const int size = water_levels.size();
    for (int i = 0; i < size; i += lanes) {
        // A river may be steep, so its banks need only clear its receiver.
        const Ints receiver = load_bytes(&land.receiver[i]);
        Floats river_level = splat(-unbounded);
        TAFONI_UNROLL(8)
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            river_level = hn::IfThenElse(equals(receiver, direction), stencil.at(&land.surface[i], direction),
                                         river_level);
        }
        river_level = hn::IfThenElse(hn::Lt(load(&land.area[i]), splat(level.rivers.min_area)),
                                     splat(-unbounded), river_level);
        store(hn::IfThenElse(equals(load_bytes(&land.water[i]), relief::dry), river_level,
                             load(&land.surface[i])),
              &water_levels[i]);
    }
}

/// Raises `floors` above the water beside each node, and starts the fill by setting hillslopes to
/// `unbounded`.
template <class Neighbours>
void raise_banks(Neighbours stencil, const LevelParams& level, const NodeField<float>& water_levels,
                 NodeField<float>& floors, LandGrid& land) {
    const int size = water_levels.size();
    for (int i = 0; i < size; i += lanes) {
        Floats water = splat(-unbounded);
        TAFONI_UNROLL(8)
        for (int direction = 0; direction < Neighbours::count; ++direction)
            water = hn::Max(water, stencil.at(&water_levels[i], direction));
        const auto is_hillslope = equals(hn::Or(load_bytes(&land.role[i]), load_bytes(&land.water[i])), 0);
        const Floats bed = load(&land.surface[i]);
        store(hn::IfThenElse(is_hillslope, hn::Max(load(&floors[i]), water + splat(level.min_drop)), bed),
              &floors[i]);
        store(hn::IfThenElse(is_hillslope, splat(unbounded), bed), &land.surface[i]);
    }
}

/// How far each node must stand above its receiver, before the random variation:
///   rise = min_drop + cell * min(steepness * firmness / sqrt(runoff), talus)
NodeField<float> min_rises(const LevelParams& level, const NodeField<float>* steepness,
                           const LandGrid& land) {
    NodeField<float> rises = relief::white_noise(level.random.fork("steps"), land.region);
    const int size = rises.size();
    for (int i = 0; i < size; i += lanes) {
        Floats rise = splat(level.min_drop);
        if (steepness) {
            const Floats slope =
                load(&(*steepness)[i]) * load(&land.firmness[i]) / hn::Sqrt(load(&land.runoff[i]));
            rise += hn::Min(slope, splat(level.talus)) * splat(level.cell);
        }
        store(rise * (splat(1) + splat(rise_variation) * load(&rises[i])), &rises[i]);
    }
    return rises;
}

/// One pass of the fill: lowers each node to its minimum rise above its lowest neighbour, but not below its
/// floor.
template <class Neighbours>
void lower_towards_floors(Neighbours stencil, const float* floors, const float* rises, const float* height,
                          float* lowered, NodeRun run) {
    for_each_window(
        height, stencil.stride, run, [=](std::ptrdiff_t i, const SlidingWindow& heights) HWY_ATTR {
            const auto lower_of_pair = [&](int direction) HWY_ATTR {
                return hn::Min(heights.at(direction), heights.at(relief::opposite(direction)));
            };
            const Floats rise = load(&rises[i]);
            const Floats on_axes = hn::Min(lower_of_pair(0), lower_of_pair(2));
            const Floats drained_height =
                Neighbours::count == relief::six_neighbours.count
                    ? hn::Min(on_axes, lower_of_pair(4)) + rise
                    : hn::Min(on_axes + rise, hn::Min(lower_of_pair(4), lower_of_pair(6)) +
                                                  rise * splat(std::numbers::sqrt2_v<float>));
            store(hn::Min(heights.centre(), hn::Max(load(&floors[i]), drained_height)), &lowered[i]);
        });
}

/// Copies the surface to the ground at dry nodes. Where the fill has raised a shore, it also deepens the bed
/// of the lake or sea beside it, so that the slope continues under water. Otherwise the next level would
/// interpolate a shoreline that hugs the wet nodes and shows the grid. Overwrites `floors`.
template <class Neighbours>
void set_ground(Neighbours stencil, NodeField<float>& floors, LandGrid& land) {
    const int size = floors.size();
    NodeField<float>& lifts = floors;
    for (int i = 0; i < size; i += lanes) store(load(&land.surface[i]) - load(&floors[i]), &lifts[i]);
    for (int i = 0; i < size; i += lanes) {
        const Floats surface = load(&land.surface[i]);
        const Ints water = load_bytes(&land.water[i]);
        Floats lift = splat(0);
        TAFONI_UNROLL(8)
        for (int direction = 0; direction < Neighbours::count; ++direction)
            lift += stencil.at(&lifts[i], direction);
        // Samples of the user's DEM (pinned nodes) and river beds do not sink.
        const auto is_unpinned = equals(hn::And(load_bytes(&land.role[i]), hn::Set(ints, relief::pinned)), 0);
        const Floats sinking = hn::IfThenElseZero(hn::AndNot(equals(water, relief::river), is_unpinned),
                                                  lift * splat(shore_sink_rate));
        store(hn::IfThenElse(equals(water, relief::dry), surface,
                             hn::Min(load(&land.ground[i]), surface) - sinking),
              &land.ground[i]);
    }
}

}  // namespace

NodeField<float> lift_hillslopes_kernel(const LevelParams& level, NodeField<float>& floors,
                                        const NodeField<float>* steepness, LandGrid& land) {
    NodeField<float> water_levels(land.region);
    TAFONI_WITH_STENCIL(land, find_water_levels, level, land, water_levels);
    TAFONI_WITH_STENCIL(land, raise_banks, level, water_levels, floors, land);
    return min_rises(level, steepness, land);
}

void lower_hillslopes_kernel(const relief::Hillslopes& hillslopes, int passes, LandGrid& land) {
    NodeField<float> scratch(land.region);
    float* const buffers[2] = {land.surface.begin(), scratch.begin()};
    // The passes are interleaved band by band, to stay in the cache, and alternate between the two buffers.
    const Wavefront wavefront(land.region, passes);
    for (int band = 0; band < wavefront.bands(); ++band) {
        for (int pass = 0; pass < passes; ++pass) {
            TAFONI_WITH_STENCIL(land, lower_towards_floors, hillslopes.floors.begin(),
                                hillslopes.rises.begin(), buffers[pass % 2], buffers[1 - pass % 2],
                                wavefront.run(band, pass));
        }
    }
    if (passes % 2 == 1) std::swap(land.surface, scratch);
}

void finish_hillslopes_kernel(NodeField<float>& floors, LandGrid& land) {
    TAFONI_WITH_STENCIL(land, set_ground, floors, land);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(lift_hillslopes_kernel);
HWY_EXPORT(lower_hillslopes_kernel);
HWY_EXPORT(finish_hillslopes_kernel);

relief::Hillslopes relief::lift_hillslopes(const LevelParams& level, NodeField<float> targets,
                                           const NodeField<float>* steepness, LandGrid& land) {
    assert(targets.region() == land.region && (!steepness || steepness->region() == land.region));
    NodeField<float> rises = HWY_DYNAMIC_DISPATCH(lift_hillslopes_kernel)(level, targets, steepness, land);
    return {std::move(targets), std::move(rises)};
}

void relief::lower_hillslopes(const Hillslopes& hillslopes, int passes, LandGrid& land) {
    HWY_DYNAMIC_DISPATCH(lower_hillslopes_kernel)(hillslopes, passes, land);
}

void relief::finish_hillslopes(Hillslopes hillslopes, LandGrid& land) {
    HWY_DYNAMIC_DISPATCH(finish_hillslopes_kernel)(hillslopes.floors, land);
}

}  // namespace tafoni
#endif
