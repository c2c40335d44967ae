#include "relief/route.h"

#include "relief/dice.h"

#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/route.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::Direction;
using relief::Level;

/// A new channel never outranks one of the level above, which has four times the area.
constexpr int most_new_nodes = 4 * relief::channel_nodes;

HWY_INLINE auto is_unrouted(const Land& land, int i) {
    const Ints channel = hn::And(load_bytes(&land.role[i]), hn::Set(ints, relief::channel));
    return hn::Eq(hn::Or(channel, load_bytes(&land.water[i])), hn::Zero(ints));
}

/// What the drop along each pair of opposite steps is multiplied by.
template <class Neighbours>
HWY_INLINE Floats favour(int direction, Floats dice) {
    constexpr float whim = 0.3F;
    if constexpr (Neighbours::count == relief::six.count) {
        const Floats lean = direction < 2   ? dice
                            : direction < 4 ? hn::Neg(dice)
                                            : hn::Abs(dice + dice) - splat(1);
        return splat(1) + splat(whim) * lean;
    }
    return direction < Neighbours::straight ? splat(1) : splat(1) / (splat(1.5F) + splat(0.5F) * dice);
}

/// Also sets the rain that falls on each node.
template <class Neighbours>
void choose_steepest(Neighbours around, const Field<float>& dice, Land& land, Field<std::uint8_t>& rain) {
    const int size = dice.size();
    const float* const surface = land.surface.begin();
    for (int i = 0; i < size; i += lanes) {
        const Floats here = load(surface + i);
        const Floats roll = load(&dice[i]);
        const Ints old = load_bytes(&land.receiver[i]);
        Ints best = old;
        Floats steepest = splat(0);
#pragma GCC unroll 8
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            const Floats slope =
                (here - around.at(surface + i, direction)) * favour<Neighbours>(direction, roll);
            best =
                hn::IfThenElse(hn::RebindMask(ints, hn::Gt(slope, steepest)), hn::Set(ints, direction), best);
            steepest = hn::Max(steepest, slope);
        }
        const auto unrouted = is_unrouted(land, i);
        store_bytes(hn::IfThenElse(unrouted, best, old), &land.receiver[i]);
        const Ints channel = hn::And(load_bytes(&land.role[i]), hn::Set(ints, relief::channel));
        store_bytes(hn::IfThenElse(hn::Eq(channel, hn::Zero(ints)), hn::Set(ints, 1),
                                   hn::Set(ints, relief::channel_nodes)),
                    &rain[i]);
    }
}

template <class Neighbours>
void gather_rain(Neighbours around, const Field<Direction>& receivers, const Field<std::uint8_t>& rain,
                 const Field<std::uint8_t>& counts, Field<std::uint8_t>& gathered) {
    constexpr hn::CappedTag<std::uint8_t, 64> bytes;
    const int size = counts.size();
    const std::uint8_t* const receiver = receivers.begin();
    const std::uint8_t* const count = counts.begin();
    const std::uint8_t* const own = rain.begin();
    std::uint8_t* const out = gathered.begin();
    for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(bytes))) {
        auto sum = hn::LoadU(bytes, own + i);
#pragma GCC unroll 8
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            const std::ptrdiff_t donor = i + around.offset(direction);
            const auto gives =
                hn::Eq(hn::LoadU(bytes, receiver + donor), hn::Set(bytes, relief::opposite(direction)));
            sum = hn::SaturatedAdd(sum, hn::IfThenElseZero(gives, hn::LoadU(bytes, count + donor)));
        }
        hn::StoreU(sum, bytes, out + i);
    }
}

}  // namespace

void choose_all(const Level& level, Land& land, Field<std::uint8_t>& fallen) {
    TAFONI_AROUND(land, choose_steepest, relief::roll_dice(level.random.fork("diagonals"), land.region), land,
                  fallen);
}

void gather_all(const Land& land, int passes, relief::Rain& rain) {
    Field<std::uint8_t> spare(land.region);
    for (int pass = 0; pass < passes; ++pass) {
        TAFONI_AROUND(land, gather_rain, land.receiver, rain.fallen, rain.gathered, spare);
        std::swap(rain.gathered, spare);
    }
}

void found_all(const Level& level, const Field<std::uint8_t>& counts, const Field<float>* yield, Land& land) {
    const int size = counts.size();
    for (int i = 0; i < size; i += lanes) {
        const Floats node_area = splat(level.cell * level.cell) * (yield ? load(&(*yield)[i]) : splat(1));
        const auto unrouted = is_unrouted(land, i);
        const Ints count = hn::Min(load_bytes(&counts[i]), hn::Set(ints, most_new_nodes));
        const Ints role = load_bytes(&land.role[i]);
        const Ints founded = hn::IfThenElseZero(hn::Gt(count, hn::Set(ints, relief::channel_nodes - 1)),
                                                hn::Set(ints, relief::channel));
        const Ints new_role = hn::Or(hn::And(role, hn::Set(ints, relief::pinned)), founded);
        store_bytes(hn::IfThenElse(unrouted, new_role, role), &land.role[i]);
        store(hn::IfThenElse(hn::RebindMask(floats, unrouted), hn::ConvertTo(floats, count) * node_area,
                             load(&land.area[i])),
              &land.area[i]);
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(choose_all);
HWY_EXPORT(gather_all);
HWY_EXPORT(found_all);

relief::Rain relief::choose_receivers(const Level& level, Land& land) {
    Field<std::uint8_t> fallen(land.region);
    HWY_DYNAMIC_DISPATCH(choose_all)(level, land, fallen);
    return {fallen.clone(), std::move(fallen)};
}

void relief::pass_rain_on(const Land& land, int passes, Rain& rain) {
    HWY_DYNAMIC_DISPATCH(gather_all)(land, passes, rain);
}

void relief::found_channels(const Level& level, const Rain& rain, const Field<float>* yield, Land& land) {
    HWY_DYNAMIC_DISPATCH(found_all)(level, rain.gathered, yield, land);
}

void relief::route(const Level& level, Land& land) {
    Rain rain = choose_receivers(level, land);
    pass_rain_on(land, rain_passes, rain);
    found_channels(level, rain, nullptr, land);
}

}  // namespace tafoni
#endif
