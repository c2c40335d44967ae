#include "relief/hillsides.h"

#include "relief/dice.h"

#include <numbers>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/hillsides.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::Level;

/// Steps vary by this share, so that neither flats nor slopes show the lattice's directions.
constexpr float step_variation = 0.6F;

/// A wet node sinks by this share of what all its neighbours were raised by.
constexpr float drowned_share = 0.35F;

/// The level that each node's neighbours must stand above.
template <class Neighbours>
void find_water_levels(Neighbours around, const Level& level, const Land& land, Field<float>& levels) {
    const int size = levels.size();
    for (int i = 0; i < size; i += lanes) {
        // A stream may be steep, so its banks need only clear its next node.
        const Ints receiver = load_bytes(&land.receiver[i]);
        Floats stream = splat(-far);
#pragma GCC unroll 8
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            stream =
                hn::IfThenElse(equals(receiver, direction), around.at(&land.surface[i], direction), stream);
        }
        stream =
            hn::IfThenElse(hn::Lt(load(&land.area[i]), splat(level.rivers.least_area)), splat(-far), stream);
        store(hn::IfThenElse(equals(load_bytes(&land.water[i]), relief::dry), stream, load(&land.surface[i])),
              &levels[i]);
    }
}

/// Makes `floors` the least that each node may be, and the surface of the hillsides far too high.
template <class Neighbours>
void raise_banks(Neighbours around, const Level& level, const Field<float>& levels, Field<float>& floors,
                 Land& land) {
    const int size = levels.size();
    for (int i = 0; i < size; i += lanes) {
        Floats water = splat(-far);
#pragma GCC unroll 8
        for (int direction = 0; direction < Neighbours::count; ++direction)
            water = hn::Max(water, around.at(&levels[i], direction));
        const auto is_hillside = equals(hn::Or(load_bytes(&land.role[i]), load_bytes(&land.water[i])), 0);
        const Floats bed = load(&land.surface[i]);
        store(hn::IfThenElse(is_hillside, hn::Max(load(&floors[i]), water + splat(level.least_drop)), bed),
              &floors[i]);
        store(hn::IfThenElse(is_hillside, splat(far), bed), &land.surface[i]);
    }
}

Field<float> least_steps(const Level& level, const Field<float>* steepness, const Land& land) {
    Field<float> rises = relief::roll_dice(level.random.fork("steps"), land.region);
    const int size = rises.size();
    for (int i = 0; i < size; i += lanes) {
        Floats rise = splat(level.least_drop);
        if (steepness) {
            const Floats slope =
                load(&(*steepness)[i]) * load(&land.firmness[i]) / hn::Sqrt(load(&land.runoff[i]));
            rise += hn::Min(slope, splat(level.talus)) * splat(level.cell);
        }
        store(rise * (splat(1) + splat(step_variation) * load(&rises[i])), &rises[i]);
    }
    return rises;
}

template <class Neighbours>
void lower(Neighbours around, const float* floors, const float* rises, const float* height, float* lowered,
           Run run) {
    for (int i = run.first; i < run.end; i += lanes) {
        Floats lowest[2] = {splat(far), splat(far)};
#pragma GCC unroll 8
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            Floats& kind = lowest[direction < Neighbours::straight ? 0 : 1];
            kind = hn::Min(kind, around.at(height + i, direction));
        }
        const Floats rise = load(&rises[i]);
        const Floats draining =
            hn::Min(lowest[0] + rise, lowest[1] + rise * splat(std::numbers::sqrt2_v<float>));
        store(hn::Min(load(height + i), hn::Max(load(&floors[i]), draining)), &lowered[i]);
    }
}

/// Slopes that have been raised beside a lake or the sea go on under the water. Otherwise the next level
/// would find its shore hard by the wet nodes, and draw the lattice.
template <class Neighbours>
void set_ground(Neighbours around, Field<float>& floors, Land& land) {
    const int size = floors.size();
    Field<float>& lifts = floors;
    for (int i = 0; i < size; i += lanes) store(load(&land.surface[i]) - load(&floors[i]), &lifts[i]);
    for (int i = 0; i < size; i += lanes) {
        const Floats surface = load(&land.surface[i]);
        const Ints water = load_bytes(&land.water[i]);
        Floats lift = splat(0);
#pragma GCC unroll 8
        for (int direction = 0; direction < Neighbours::count; ++direction)
            lift += around.at(&lifts[i], direction);
        const auto is_free = equals(hn::And(load_bytes(&land.role[i]), hn::Set(ints, relief::pinned)), 0);
        const Floats sinking = hn::IfThenElseZero(hn::AndNot(equals(water, relief::river), is_free),
                                                  lift * splat(drowned_share));
        store(hn::IfThenElse(equals(water, relief::dry), surface,
                             hn::Min(load(&land.ground[i]), surface) - sinking),
              &land.ground[i]);
    }
}

}  // namespace

Field<float> lift_all(const Level& level, Field<float>& floors, const Field<float>* steepness, Land& land) {
    Field<float> levels(land.region);
    TAFONI_AROUND(land, find_water_levels, level, land, levels);
    TAFONI_AROUND(land, raise_banks, level, levels, floors, land);
    return least_steps(level, steepness, land);
}

void lower_all(const relief::Hillsides& hillsides, int passes, Land& land) {
    Field<float> spare(land.region);
    float* const buffers[2] = {land.surface.begin(), spare.begin()};
    const Wavefront wavefront(land.region, passes);
    for (int band = 0; band < wavefront.bands(); ++band) {
        for (int pass = 0; pass < passes; ++pass) {
            TAFONI_AROUND(land, lower, hillsides.floors.begin(), hillsides.rises.begin(), buffers[pass % 2],
                          buffers[1 - pass % 2], wavefront.run(band, pass));
        }
    }
    if (passes % 2 == 1) std::swap(land.surface, spare);
}

void ground_all(Field<float>& floors, Land& land) {
    TAFONI_AROUND(land, set_ground, floors, land);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(lift_all);
HWY_EXPORT(lower_all);
HWY_EXPORT(ground_all);

relief::Hillsides relief::lift_hillsides(const Level& level, Field<float> wished,
                                         const Field<float>* steepness, Land& land) {
    Field<float> rises = HWY_DYNAMIC_DISPATCH(lift_all)(level, wished, steepness, land);
    return {std::move(wished), std::move(rises)};
}

void relief::lower_hillsides(const Hillsides& hillsides, int passes, Land& land) {
    HWY_DYNAMIC_DISPATCH(lower_all)(hillsides, passes, land);
}

void relief::ground_hillsides(Hillsides hillsides, Land& land) {
    HWY_DYNAMIC_DISPATCH(ground_all)(hillsides.floors, land);
}

}  // namespace tafoni
#endif
