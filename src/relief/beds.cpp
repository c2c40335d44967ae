#include "relief/beds.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/beds.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::Level;

/// Channels that drain more nodes than this have found their slope, and hardly move.
constexpr float graded_nodes = 200;

/// Shares of the gap to the receiver, and to the lowest donor, that a bed may close in a pass. Together they
/// stay below 1, so that neighbours cannot cross.
struct Freedom {
    float down;
    float up;
};

/// The last passes only lower, which lets a tributary follow a valley floor down to its river.
constexpr Freedom freedoms[relief::bed_passes] = {{0, 0.9F}, {0.6F, 0.3F}, {0.9F, 0}, {0.9F, 0}};

template <class Neighbours>
HWY_INLINE Floats lowest_donor(Neighbours around, const float* bed, const std::uint8_t* receiver) {
    Floats lowest = splat(far);
#pragma GCC unroll 8
    for (int direction = 0; direction < Neighbours::count; ++direction) {
        const auto gives =
            equals(load_bytes(receiver + around.offset(direction)), relief::opposite(direction));
        lowest = hn::IfThenElse(gives, hn::Min(lowest, around.at(bed, direction)), lowest);
    }
    return lowest;
}

template <class Neighbours>
void move_beds(Neighbours around, Freedom freedom, const float* wished, const std::uint8_t* receivers,
               const float* bed, float* moved, Run run) {
    for (int i = run.first; i < run.end; i += lanes) {
        const Floats here = load(bed + i);
        const Ints receiver = load_bytes(receivers + i);
        Floats below = here;
#pragma GCC unroll 8
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            below = hn::IfThenElse(equals(receiver, direction), around.at(bed + i, direction), below);
        }
        Floats highest = here;
        if (freedom.up > 0)
            highest += splat(freedom.up) * (lowest_donor(around, bed + i, receivers + i) - here);
        const Floats lowest = here - splat(freedom.down) * (here - below);
        const Floats allowed = hn::Min(hn::Max(load(&wished[i]), lowest), highest);
        store(hn::IfThenElse(equals(receiver, relief::nowhere), here, allowed), &moved[i]);
    }
}

}  // namespace

void wish(const Level& level, const Land& land, relief::Wishes& wishes) {
    const int size = land.region.size();
    const Floats graded_area = splat(graded_nodes * level.cell * level.cell);
    for (int i = 0; i < size; i += lanes) {
        const Floats area = load(&land.area[i]);
        const Floats ground = load(&land.ground[i]);
        const Floats bed = load(&land.surface[i]);
        const Floats looseness =
            hn::IfThenElseZero(hn::Lt(area, splat(level.rivers.least_area)),
                               hn::Max(splat(level.looseness), splat(1) - load(&land.firmness[i])));
        const Floats youth = graded_area / hn::Max(area, graded_area);
        const Floats cut = bed + youth * hn::Min(ground - bed, splat(0));

        const auto off_channel =
            equals(hn::And(load_bytes(&land.role[i]), hn::Set(ints, relief::channel)), 0);
        const auto is_dry = equals(load_bytes(&land.water[i]), relief::dry);
        const Floats height = hn::IfThenElse(off_channel, ground, cut + looseness * (ground - cut));
        store(hn::IfThenElse(is_dry, height, bed), &wishes.heights[i]);
        store(hn::IfThenElseZero(is_dry, hn::IfThenElse(off_channel, splat(1), hn::Max(youth, looseness))),
              &wishes.mobility[i]);
    }
}

void settle(const Field<float>& wished, Land& land, relief::Passes passes) {
    Field<float> moved(land.region);
    float* const buffers[2] = {land.surface.begin(), moved.begin()};
    const Wavefront wavefront(land.region, passes.count);
    for (int band = 0; band < wavefront.bands(); ++band) {
        for (int pass = 0; pass < passes.count; ++pass) {
            TAFONI_AROUND(land, move_beds, freedoms[passes.first + pass], wished.begin(),
                          land.receiver.begin(), buffers[pass % 2], buffers[1 - pass % 2],
                          wavefront.run(band, pass));
        }
    }
    if (passes.count % 2 == 1) std::swap(land.surface, moved);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(wish);
HWY_EXPORT(settle);

relief::Wishes relief::first_wishes(const Level& level, const Land& land) {
    Wishes wishes = {Field<float>(land.region), Field<float>(land.region)};
    HWY_DYNAMIC_DISPATCH(wish)(level, land, wishes);
    return wishes;
}

void relief::settle_beds(const Field<float>& wished, Land& land, Passes passes) {
    HWY_DYNAMIC_DISPATCH(settle)(wished, land, passes);
}

}  // namespace tafoni
#endif
