#include "relief/knots.h"

#include "relief/dice.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/knots.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::Level;

/// How far a channel is jostled, in parent cells.
constexpr float jostle = 0.6F;
/// Rivers stop winding at scales below their width: the jostle fades as the half-width grows to this many
/// children.
constexpr float stiff_half_width = 0.45F;

/// A place in parts of a cell, or a step.
struct Points {
    Ints x;
    Ints z;
};

HWY_INLINE Points shifts_at(const Land& land, std::ptrdiff_t node) {
    const hn::Rebind<std::int8_t, decltype(ints)> bytes;
    return {hn::PromoteTo(ints, hn::LoadU(bytes, land.shift_x.begin() + node)),
            hn::PromoteTo(ints, hn::LoadU(bytes, land.shift_z.begin() + node))};
}

template <class Mask>
HWY_INLINE Points choose(Mask mask, const Points& yes, const Points& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.z, no.z)};
}

/// What lies up and down each node's channel.
struct Course {
    Points up;
    Points down;
    Points ahead;
    Floats donor_area;
    Floats inflow;
};

template <class Neighbours>
HWY_INLINE Course course_at(Neighbours around, const Land& land, int i, const Points& own) {
    constexpr auto cell = static_cast<int>(relief::shifts_per_cell);
    const Ints receiver = load_bytes(&land.receiver[i]);
    Course course = {own, own, {hn::Zero(ints), hn::Zero(ints)}, splat(0), splat(0)};
#pragma GCC unroll 8
    for (int direction = 0; direction < Neighbours::count; ++direction) {
        const std::ptrdiff_t beside = i + around.offset(direction);
        const relief::Step step = relief::steps[direction];
        const Points shifts = shifts_at(land, beside);
        const Points place = {shifts.x + hn::Set(ints, step.x * cell),
                              shifts.z + hn::Set(ints, step.z * cell)};
        const auto receives = hn::Eq(receiver, hn::Set(ints, direction));
        course.down = choose(receives, place, course.down);
        course.ahead = choose(receives, {hn::Set(ints, step.x), hn::Set(ints, step.z)}, course.ahead);

        const auto gives =
            hn::AndNot(equals(load_bytes(land.role.begin() + beside), relief::hillside),
                       equals(load_bytes(land.receiver.begin() + beside), relief::opposite(direction)));
        const Floats area = hn::IfThenElseZero(gives, load(land.area.begin() + beside));
        course.up = choose(hn::RebindMask(ints, hn::Gt(area, course.donor_area)), place, course.up);
        course.donor_area = hn::Max(course.donor_area, area);
        course.inflow =
            hn::Max(course.inflow,
                    hn::IfThenZeroElse(equals(load_bytes(land.water.begin() + beside), relief::lake), area));
    }
    // A source is not drawn towards its receiver.
    course.down = choose(hn::RebindMask(ints, hn::Gt(course.donor_area, splat(0))), course.down, own);
    return course;
}

/// The direction at right angles to a step, and what makes that as long as the jostle.
struct Sideways {
    Floats x;
    Floats z;
    Floats scale;
};

template <class Neighbours>
HWY_INLINE Sideways sideways_of(const Points& step) {
    const Floats x = hn::ConvertTo(floats, step.x);
    const Floats z = hn::ConvertTo(floats, step.z);
    if constexpr (Neighbours::count == relief::six.count)
        return {x - z - z, x + x - z, splat(2 * jostle * std::numbers::inv_sqrt3_v<float>)};
    return {hn::Neg(z), x,
            hn::IfThenElse(hn::Eq(x * z, splat(0)), splat(2 * jostle), splat(2 * jostle * per_diagonal))};
}

/// As `RiverSizes::half_width`, but by the plain root, which is near enough here.
HWY_INLINE Floats looseness(const Level& level, Floats area) {
    constexpr float growth_per_root = 0.75e-3F;
    const Floats half_width = hn::Sqrt(area) * splat(growth_per_root * level.rivers.water / level.cell);
    return hn::IfThenElse(hn::Lt(area, splat(level.rivers.least_area)), splat(level.dry_winding),
                          clamp(splat(2) - half_width * splat(2 / stiff_half_width), 0, 1));
}

template <class Neighbours>
void tie(Neighbours around, const Level level, const Land& parent, const Field<float>& dice,
         relief::Knots& knots) {
    const int size = dice.size();
    const float least = relief::least_shift(level);
    const Floats own_place = splat(static_cast<float>(relief::lean(level)));
    for (int i = 0; i < size; i += lanes) {
        const Points own = shifts_at(parent, i);
        const Course course = course_at(around, parent, i, own);
        // Only sideways, since moving along the channel would put steps in its bed.
        const Sideways sideways = sideways_of<Neighbours>(course.ahead);
        const Floats aside = looseness(level, load(&parent.area[i])) * load(&dice[i]) * sideways.scale;

        const Ints role = load_bytes(&parent.role[i]);
        const auto is_fixed = hn::Or(
            hn::Or(equals(role, relief::hillside),
                   equals(hn::And(role, hn::Set(ints, relief::pinned)), relief::pinned)),
            hn::RebindMask(floats, hn::Gt(load_bytes(&parent.water[i]), hn::Set(ints, relief::river))));
        const auto place = [&](Ints shifts, Floats across) HWY_ATTR {
            const Floats moved = own_place +
                                 hn::ConvertTo(floats, shifts) * splat(0.5F / relief::shifts_per_cell) +
                                 aside * across;
            return hn::IfThenElse(is_fixed, own_place, clamp(moved, least, least + 2));
        };
        const Floats x = place(own.x + own.x + course.up.x + course.down.x, sideways.x);
        const Floats z = place(own.z + own.z + course.up.z + course.down.z, sideways.z);
        const Floats child = hn::IfThenElseZero(hn::Ge(x, splat(least + 1)), splat(1)) +
                             hn::IfThenElseZero(hn::Ge(z, splat(least + 1)), splat(2));
        store(x, &knots.x[i]);
        store(z, &knots.z[i]);
        store_bytes(hn::ConvertTo(ints, child), &knots.child[i]);
        store(course.inflow, &knots.inflow[i]);
    }
}

}  // namespace

void tie_all(const Level& level, const Land& parent, relief::Knots& knots) {
    TAFONI_AROUND(parent, tie, level, parent, relief::roll_dice(level.random.fork("jostle"), parent.region),
                  knots);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(tie_all);

relief::Knots relief::tie_knots(const Level& level, const Land& parent) {
    const Region& region = parent.region;
    Knots knots = {Field<float>(region), Field<float>(region), Field<std::uint8_t>(region),
                   Field<float>(region)};
    HWY_DYNAMIC_DISPATCH(tie_all)(level, parent, knots);
    return knots;
}

}  // namespace tafoni
#endif
