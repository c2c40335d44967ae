#include "relief/beds.h"

#include "platform/compiler.h"

#include <cassert>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/beds.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::LevelParams;

/// Channels that drain more nodes than this count as *graded*: their slope is in equilibrium, so their beds
/// hardly move.
constexpr float graded_channel_nodes = 200;

/// The fractions of the gap to the receiver, and to the lowest donor, that a bed may close in one pass. Their
/// sum stays below 1, so that neighbours cannot cross.
struct BedMoveLimit {
    float down;
    float up;
};

/// The last passes only lower, which lets a tributary follow a valley floor down to its river.
constexpr BedMoveLimit bed_move_limits[relief::settling_passes] = {
    {0, 0.9F}, {0.6F, 0.3F}, {0.9F, 0}, {0.9F, 0}};

/// For each node, a bit for each direction from which a neighbour drains into it.
template <class Neighbours>
NodeField<std::uint8_t> find_donors(Neighbours stencil, const NodeField<relief::Direction>& receivers) {
    constexpr hn::CappedTag<std::uint8_t, 64> bytes;
    NodeField<std::uint8_t> donors(receivers.region());
    const int size = donors.size();
    for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(bytes))) {
        auto bits = hn::Zero(bytes);
        TAFONI_UNROLL(8)
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            const auto is_donor = hn::Eq(hn::LoadU(bytes, &receivers[i] + stencil.offset(direction)),
                                         hn::Set(bytes, relief::opposite(direction)));
            bits = hn::Or(bits, hn::IfThenElseZero(is_donor, hn::Set(bytes, 1 << direction)));
        }
        hn::StoreU(bits, bytes, &donors[i]);
    }
    return donors;
}

/// The lowest bed among the neighbours that drain into each node, or `unbounded` if none does.
template <class Neighbours>
HWY_INLINE Floats lowest_donor(const SlidingWindow& beds, Ints donors) {
    const auto bed_if_donor = [&](int direction) HWY_ATTR {
        const auto is_donor = hn::RebindMask(floats, hn::TestBit(donors, hn::Set(ints, 1 << direction)));
        return hn::IfThenElse(is_donor, beds.at(direction), splat(unbounded));
    };
    const auto of_pair = [&](int direction) HWY_ATTR {
        return hn::Min(bed_if_donor(direction), bed_if_donor(direction + 1));
    };
    const Floats of_diagonals =
        Neighbours::count == relief::six_neighbours.count ? of_pair(4) : hn::Min(of_pair(4), of_pair(6));
    return hn::Min(hn::Min(of_pair(0), of_pair(2)), of_diagonals);
}

/// The bed that each node drains to, or its own if it has no receiver.
template <class Neighbours>
HWY_INLINE Floats receiver_bed(const SlidingWindow& beds, Ints receiver) {
    Floats found = beds.centre();
    TAFONI_UNROLL(8)
    for (int direction = 0; direction < Neighbours::count; ++direction)
        found = hn::IfThenElse(equals(receiver, direction), beds.at(direction), found);
    return found;
}

/// The arrays that one pass reads and writes.
struct BedPass {
    const float* targets;
    const relief::Direction* receivers;
    const std::uint8_t* donors;
    const float* beds;
    float* moved;
};

/// One pass: moves each bed as near to its target as the limit allows.
template <bool raises, bool lowers, class Neighbours>
void move_beds_within(Neighbours stencil, BedMoveLimit limit, const BedPass pass, NodeRun run) {
    for_each_window(
        pass.beds, stencil.stride, run, [=](std::ptrdiff_t i, const SlidingWindow& beds) HWY_ATTR {
            const Floats here = beds.centre();
            const Ints receiver = load_bytes(pass.receivers + i);
            Floats highest = here;
            Floats lowest = here;
            if constexpr (raises)
                highest +=
                    splat(limit.up) * (lowest_donor<Neighbours>(beds, load_bytes(pass.donors + i)) - here);
            if constexpr (lowers)
                lowest -= splat(limit.down) * (here - receiver_bed<Neighbours>(beds, receiver));
            const Floats allowed = hn::Min(hn::Max(load(pass.targets + i), lowest), highest);
            store(hn::IfThenElse(equals(receiver, relief::nowhere), here, allowed), pass.moved + i);
        });
}

template <class Neighbours>
void move_beds(Neighbours stencil, BedMoveLimit limit, const BedPass& pass, NodeRun run) {
    if (limit.down == 0) return move_beds_within<true, false>(stencil, limit, pass, run);
    if (limit.up == 0) return move_beds_within<false, true>(stencil, limit, pass, run);
    move_beds_within<true, true>(stencil, limit, pass, run);
}

}  // namespace

void initial_targets_kernel(const LevelParams& level, const LandGrid& land, relief::TargetHeights& targets) {
    const int size = land.region.size();
    const Floats graded_area = splat(graded_channel_nodes * level.cell * level.cell);
    for (int i = 0; i < size; i += lanes) {
        const Floats area = load(&land.area[i]);
        const Floats ground = load(&land.ground[i]);
        const Floats bed = load(&land.surface[i]);
        // A dry channel's target is mix(lowered_bed, ground, looseness), where
        //   lowered_bed = bed + incision_weight * min(ground - bed, 0).
        // The weight is 1 up to the graded area, and falls as 1 / area beyond it. Channels large enough to be
        // rivers have a looseness of 0.
        const Floats looseness =
            hn::IfThenElseZero(hn::Lt(area, splat(level.rivers.min_area)),
                               hn::Max(splat(level.looseness), splat(1) - load(&land.firmness[i])));
        const Floats incision_weight = graded_area / hn::Max(area, graded_area);
        const Floats lowered_bed = bed + incision_weight * hn::Min(ground - bed, splat(0));

        const auto off_channel =
            equals(hn::And(load_bytes(&land.role[i]), hn::Set(ints, relief::channel)), 0);
        const auto is_dry = equals(load_bytes(&land.water[i]), relief::dry);
        const Floats height =
            hn::IfThenElse(off_channel, ground, lowered_bed + looseness * (ground - lowered_bed));
        store(hn::IfThenElse(is_dry, height, bed), &targets.heights[i]);
        store(hn::IfThenElseZero(is_dry,
                                 hn::IfThenElse(off_channel, splat(1), hn::Max(incision_weight, looseness))),
              &targets.mobility[i]);
    }
}

void settle_beds_kernel(const NodeField<float>& targets, LandGrid& land, relief::PassRange passes) {
    const NodeField<std::uint8_t> donors = TAFONI_WITH_STENCIL(land, find_donors, land.receiver);
    NodeField<float> moved(land.region);
    float* const buffers[2] = {land.surface.begin(), moved.begin()};
    // The passes are interleaved band by band, to stay in the cache, and alternate between the two buffers.
    const Wavefront wavefront(land.region, passes.count);
    for (int band = 0; band < wavefront.bands(); ++band) {
        for (int pass = 0; pass < passes.count; ++pass) {
            // Aggradation repeats the first pass, which only raises, and undercutting repeats the last.
            const BedMoveLimit& limit =
                bed_move_limits[std::clamp(passes.first + pass, 0, relief::settling_passes - 1)];
            const BedPass arrays = {targets.begin(), land.receiver.begin(), donors.begin(), buffers[pass % 2],
                                    buffers[1 - pass % 2]};
            TAFONI_WITH_STENCIL(land, move_beds, limit, arrays, wavefront.run(band, pass));
        }
    }
    if (passes.count % 2 == 1) std::swap(land.surface, moved);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(initial_targets_kernel);
HWY_EXPORT(settle_beds_kernel);

relief::TargetHeights relief::initial_targets(const LevelParams& level, const LandGrid& land) {
    TargetHeights targets = {NodeField<float>(land.region), NodeField<float>(land.region)};
    HWY_DYNAMIC_DISPATCH(initial_targets_kernel)(level, land, targets);
    return targets;
}

void relief::settle_beds(const NodeField<float>& targets, LandGrid& land, PassRange passes) {
    assert(targets.region() == land.region);
    HWY_DYNAMIC_DISPATCH(settle_beds_kernel)(targets, land, passes);
}

}  // namespace tafoni
#endif
