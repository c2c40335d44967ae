#include "relief/route.h"

#include "platform/compiler.h"
#include "relief/white_noise.h"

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
using relief::LevelParams;

/// Caps a new channel's drainage area, in nodes, so that it never exceeds that of a channel of the coarser
/// level, whose nodes have four times the area.
constexpr int max_new_channel_nodes = 4 * relief::channel_nodes;

/// A mask of the nodes from `i` on that are dry and not in a channel.
HWY_INLINE auto is_unrouted(const LandGrid& land, int i) {
    const Ints channel = hn::And(load_bytes(&land.role[i]), hn::Set(ints, relief::channel));
    return hn::Eq(hn::Or(channel, load_bytes(&land.water[i])), hn::Zero(ints));
}

/// The random weight of the drop in a direction, from `noise` in -1 to 1. Opposite directions have the same
/// weight.
template <class Neighbours>
HWY_INLINE Floats direction_weight(int direction, Floats noise) {
    constexpr float max_bias = 0.3F;
    if constexpr (Neighbours::count == relief::six_neighbours.count) {
        // One random number gives each of the three axes a bias from -1 to 1.
        const Floats bias = direction < 2   ? noise
                            : direction < 4 ? hn::Neg(noise)
                                            : hn::Abs(noise + noise) - splat(1);
        return splat(1) + splat(max_bias) * bias;
    }
    // Rho8: a diagonal's length is taken to be uniform from 1 to 2.
    return direction < Neighbours::straight ? splat(1) : splat(1) / (splat(1.5F) + splat(0.5F) * noise);
}

/// Points each unrouted node at its steepest weighted descent, and sets every node's own flow count.
template <class Neighbours>
void choose_steepest(Neighbours stencil, const NodeField<float>& noise, LandGrid& land,
                     NodeField<std::uint8_t>& flow) {
    const int size = noise.size();
    const float* const surface = land.surface.begin();
    for (int i = 0; i < size; i += lanes) {
        const Floats here = load(surface + i);
        const Floats node_noise = load(&noise[i]);
        const Ints old_receiver = load_bytes(&land.receiver[i]);
        Ints best = old_receiver;
        Floats steepest = splat(0);
        TAFONI_UNROLL(8)
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            const Floats slope = (here - stencil.at(surface + i, direction)) *
                                 direction_weight<Neighbours>(direction, node_noise);
            best =
                hn::IfThenElse(hn::RebindMask(ints, hn::Gt(slope, steepest)), hn::Set(ints, direction), best);
            steepest = hn::Max(steepest, slope);
        }
        const auto unrouted = is_unrouted(land, i);
        store_bytes(hn::IfThenElse(unrouted, best, old_receiver), &land.receiver[i]);
        const Ints channel = hn::And(load_bytes(&land.role[i]), hn::Set(ints, relief::channel));
        store_bytes(hn::IfThenElse(hn::Eq(channel, hn::Zero(ints)), hn::Set(ints, 1),
                                   hn::Set(ints, relief::channel_nodes)),
                    &flow[i]);
    }
}

/// One pass of flow accumulation: each node's own flow, plus the counts of the neighbours that drain into it.
/// It saturates at 255.
template <class Neighbours>
void add_donor_counts(Neighbours stencil, const NodeField<Direction>& receivers,
                      const NodeField<std::uint8_t>& flow, const NodeField<std::uint8_t>& counts,
                      NodeField<std::uint8_t>& accumulated) {
    constexpr hn::CappedTag<std::uint8_t, 64> bytes;
    const int size = counts.size();
    const std::uint8_t* const receiver = receivers.begin();
    const std::uint8_t* const count = counts.begin();
    const std::uint8_t* const own_count = flow.begin();
    std::uint8_t* const out = accumulated.begin();
    for (int i = 0; i < size; i += static_cast<int>(hn::Lanes(bytes))) {
        auto sum = hn::LoadU(bytes, own_count + i);
        TAFONI_UNROLL(8)
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            const std::ptrdiff_t donor = i + stencil.offset(direction);
            const auto is_donor =
                hn::Eq(hn::LoadU(bytes, receiver + donor), hn::Set(bytes, relief::opposite(direction)));
            sum = hn::SaturatedAdd(sum, hn::IfThenElseZero(is_donor, hn::LoadU(bytes, count + donor)));
        }
        hn::StoreU(sum, bytes, out + i);
    }
}

}  // namespace

void choose_receivers_kernel(const LevelParams& level, LandGrid& land, NodeField<std::uint8_t>& local) {
    TAFONI_WITH_STENCIL(land, choose_steepest,
                        relief::white_noise(level.random.fork("diagonals"), land.region), land, local);
}

void accumulate_flow_kernel(const LandGrid& land, int passes, relief::FlowCounts& flow) {
    NodeField<std::uint8_t> scratch(land.region);
    for (int pass = 0; pass < passes; ++pass) {
        TAFONI_WITH_STENCIL(land, add_donor_counts, land.receiver, flow.local, flow.accumulated, scratch);
        std::swap(flow.accumulated, scratch);
    }
}

void start_channels_kernel(const LevelParams& level, const NodeField<std::uint8_t>& counts,
                           const NodeField<float>* yield, LandGrid& land) {
    const int size = counts.size();
    for (int i = 0; i < size; i += lanes) {
        const Floats node_area = splat(level.cell * level.cell) * (yield ? load(&(*yield)[i]) : splat(1));
        const auto unrouted = is_unrouted(land, i);
        const Ints count = hn::Min(load_bytes(&counts[i]), hn::Set(ints, max_new_channel_nodes));
        const Ints role = load_bytes(&land.role[i]);
        const Ints new_channel = hn::IfThenElseZero(hn::Gt(count, hn::Set(ints, relief::channel_nodes - 1)),
                                                    hn::Set(ints, relief::channel));
        const Ints new_role = hn::Or(hn::And(role, hn::Set(ints, relief::pinned)), new_channel);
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

HWY_EXPORT(choose_receivers_kernel);
HWY_EXPORT(accumulate_flow_kernel);
HWY_EXPORT(start_channels_kernel);

relief::FlowCounts relief::choose_receivers(const LevelParams& level, LandGrid& land) {
    NodeField<std::uint8_t> local(land.region);
    HWY_DYNAMIC_DISPATCH(choose_receivers_kernel)(level, land, local);
    return {local.clone(), std::move(local)};
}

void relief::accumulate_flow(const LandGrid& land, int passes, FlowCounts& flow) {
    HWY_DYNAMIC_DISPATCH(accumulate_flow_kernel)(land, passes, flow);
}

void relief::start_channels(const LevelParams& level, const FlowCounts& flow, const NodeField<float>* yield,
                            LandGrid& land) {
    HWY_DYNAMIC_DISPATCH(start_channels_kernel)(level, flow.accumulated, yield, land);
}

void relief::route(const LevelParams& level, LandGrid& land) {
    FlowCounts flow = choose_receivers(level, land);
    accumulate_flow(land, accumulation_passes, flow);
    start_channels(level, flow, nullptr, land);
}

}  // namespace tafoni
#endif
