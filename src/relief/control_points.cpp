#include "relief/control_points.h"

#include "platform/compiler.h"
#include "relief/bends.h"
#include "relief/white_noise.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/control_points.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::LevelParams;

/// The largest sideways move of a channel, in parent cells.
constexpr float max_jitter = 0.6F;
/// Rivers do not meander at scales below their width: the jitter fades out as the half-width grows to this
/// many child cells.
constexpr float max_meandering_half_width = 0.45F;

/// For each SIMD lane, a position in units of 1 / `shifts_per_cell` of a parent cell, or a step in whole
/// cells.
struct LanePoints {
    Ints x;
    Ints z;
};

/// The offsets of a vector of nodes' channels from the nodes themselves.
HWY_INLINE LanePoints shifts_at(const LandGrid& land, std::ptrdiff_t node) {
    const hn::Rebind<std::int8_t, decltype(ints)> bytes;
    return {hn::PromoteTo(ints, hn::LoadU(bytes, land.shift_x.begin() + node)),
            hn::PromoteTo(ints, hn::LoadU(bytes, land.shift_z.begin() + node))};
}

template <class Mask>
HWY_INLINE LanePoints select_points(Mask mask, const LanePoints& yes, const LanePoints& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.z, no.z)};
}

/// The channel through each node. Its *receiver* is the neighbour that it drains to, and its *donors* drain
/// into it. Positions are relative to the node.
struct ChannelCourse {
    LanePoints upstream;    ///< The channel's position at the largest donor.
    LanePoints downstream;  ///< The channel's position at the receiver.
    LanePoints step;        ///< The step to the receiver, in cells.
    Floats donor_area;      ///< The largest donor's drainage area.
    Floats inflow;          ///< The same, not counting lakes.
};

template <class Neighbours>
HWY_INLINE ChannelCourse course_at(Neighbours stencil, const LandGrid& land, int i, const LanePoints& own) {
    constexpr auto cell = static_cast<int>(relief::shifts_per_cell);
    const Ints receiver = load_bytes(&land.receiver[i]);
    ChannelCourse course = {own, own, {hn::Zero(ints), hn::Zero(ints)}, splat(0), splat(0)};
    TAFONI_UNROLL(8)
    for (int direction = 0; direction < Neighbours::count; ++direction) {
        const std::ptrdiff_t beside = i + stencil.offset(direction);
        const relief::Step step = relief::steps[direction];
        const LanePoints shifts = shifts_at(land, beside);
        const LanePoints position = {shifts.x + hn::Set(ints, step.x * cell),
                                     shifts.z + hn::Set(ints, step.z * cell)};
        const auto receives = hn::Eq(receiver, hn::Set(ints, direction));
        course.downstream = select_points(receives, position, course.downstream);
        course.step = select_points(receives, {hn::Set(ints, step.x), hn::Set(ints, step.z)}, course.step);

        const auto is_donor =
            hn::AndNot(equals(load_bytes(land.role.begin() + beside), relief::hillslope),
                       equals(load_bytes(land.receiver.begin() + beside), relief::opposite(direction)));
        const Floats area = hn::IfThenElseZero(is_donor, load(land.area.begin() + beside));
        course.upstream =
            select_points(hn::RebindMask(ints, hn::Gt(area, course.donor_area)), position, course.upstream);
        course.donor_area = hn::Max(course.donor_area, area);
        course.inflow =
            hn::Max(course.inflow,
                    hn::IfThenZeroElse(equals(load_bytes(land.water.begin() + beside), relief::lake), area));
    }
    // A channel head is not pulled towards its receiver.
    course.downstream =
        select_points(hn::RebindMask(ints, hn::Gt(course.donor_area, splat(0))), course.downstream, own);
    return course;
}

/// A vector perpendicular to a step, and the factor that scales it to the jitter's length.
struct ChannelNormal {
    Floats x;
    Floats z;
    Floats scale;
};

template <class Neighbours>
HWY_INLINE ChannelNormal channel_normal(const LanePoints& step) {
    const Floats x = hn::ConvertTo(floats, step.x);
    const Floats z = hn::ConvertTo(floats, step.z);
    // The triangular grid's axes are 120 degrees apart, which makes this perpendicular root 3 times as long
    // as the step.
    if constexpr (Neighbours::count == relief::six_neighbours.count)
        return {x - z - z, x + x - z, splat(2 * max_jitter * std::numbers::inv_sqrt3_v<float>)};
    return {hn::Neg(z), x,
            hn::IfThenElse(hn::Eq(x * z, splat(0)), splat(2 * max_jitter),
                           splat(2 * max_jitter * inverse_diagonal))};
}

/// Scales the jitter of a channel with this drainage area. Dry channels get a constant. Rivers get 1 up to
/// half of `max_meandering_half_width`, falling to 0 at all of it. Their half-width is approximated here as
/// proportional to sqrt(area).
HWY_INLINE Floats jitter_scale(const LevelParams& level, Floats area) {
    constexpr float growth_per_root_area = 0.75e-3F;
    const Floats half_width =
        hn::Sqrt(area) * splat(growth_per_root_area * level.rivers.water_half_width / level.cell);
    return hn::IfThenElse(hn::Lt(area, splat(level.rivers.min_area)), splat(level.dry_jitter),
                          clamp(splat(2) - half_width * splat(2 / max_meandering_half_width), 0, 1));
}

template <class Neighbours>
void smooth_and_jitter(Neighbours stencil, const LevelParams level, const LandGrid& parent,
                       const NodeField<float>& noise, relief::ControlPoints& points) {
    const int size = noise.size();
    const float block_start = relief::cell_start(level);
    const Floats own_child = splat(static_cast<float>(relief::block_parity(level)));
    for (int i = 0; i < size; i += lanes) {
        const LanePoints own = shifts_at(parent, i);
        const ChannelCourse course = course_at(stencil, parent, i, own);
        // Only sideways, since moving along the channel would put steps in its bed.
        const ChannelNormal sideways = channel_normal<Neighbours>(course.step);
        const Floats jitter = jitter_scale(level, load(&parent.area[i])) * load(&noise[i]) * sideways.scale;

        const Ints role = load_bytes(&parent.role[i]);
        const auto is_fixed = hn::Or(
            hn::Or(equals(role, relief::hillslope),
                   equals(hn::And(role, hn::Set(ints, relief::pinned)), relief::pinned)),
            hn::RebindMask(floats, hn::Gt(load_bytes(&parent.water[i]), hn::Set(ints, relief::river))));
        // A 1-2-1 filter along the channel, plus the jitter. The factor 0.5 is the filter's 1/4 times two
        // children to a parent cell.
        const auto smoothed_coordinate = [&](Ints shifts, Floats normal) HWY_ATTR {
            const Floats moved = own_child +
                                 hn::ConvertTo(floats, shifts) * splat(0.5F / relief::shifts_per_cell) +
                                 jitter * normal;
            return hn::IfThenElse(is_fixed, own_child, clamp(moved, block_start, block_start + 2));
        };
        const Floats x =
            smoothed_coordinate(own.x + own.x + course.upstream.x + course.downstream.x, sideways.x);
        const Floats z =
            smoothed_coordinate(own.z + own.z + course.upstream.z + course.downstream.z, sideways.z);
        // The child that holds the point: 1 for the east half, plus 2 for the south half.
        const Floats child = hn::IfThenElseZero(hn::Ge(x, splat(block_start + 1)), splat(1)) +
                             hn::IfThenElseZero(hn::Ge(z, splat(block_start + 1)), splat(2));
        store(x, &points.x[i]);
        store(z, &points.z[i]);
        store_bytes(hn::ConvertTo(ints, child), &points.child[i]);
        store(course.inflow, &points.inflow[i]);
    }
}

}  // namespace

void control_points_kernel(const LevelParams& level, const LandGrid& parent, relief::ControlPoints& points) {
    TAFONI_WITH_STENCIL(parent, smooth_and_jitter, level, parent,
                        relief::white_noise(level.random.fork("jostle"), parent.region), points);
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(control_points_kernel);

relief::ControlPoints relief::place_control_points(const LevelParams& level, const LandGrid& parent) {
    const Region& region = parent.region;
    ControlPoints points = {NodeField<float>(region), NodeField<float>(region),
                            NodeField<std::uint8_t>(region), NodeField<float>(region)};
    HWY_DYNAMIC_DISPATCH(control_points_kernel)(level, parent, points);
    bend_rivers(level, parent, points);
    return points;
}

}  // namespace tafoni
#endif
