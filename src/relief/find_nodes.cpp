#include "relief/find_nodes.h"

#include "platform/compiler.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/find_nodes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<std::uint8_t, 64> byte_tag;
constexpr int byte_lanes = static_cast<int>(hn::MaxLanes(byte_tag));

HWY_INLINE auto bytes_equal(const std::uint8_t* from, std::uint8_t wanted) {
    return hn::Eq(hn::LoadU(byte_tag, from), hn::Set(byte_tag, wanted));
}

template <class Neighbours>
void append_mouths(Neighbours stencil, const LandGrid& land, std::vector<int>& nodes) {
    const int size = land.region.size();
    for (int i = 0; i < size; i += byte_lanes) {
        const auto receiver = hn::LoadU(byte_tag, &land.receiver[i]);
        // Selects the kind of water at each node's receiver.
        auto receiver_water = hn::Zero(byte_tag);
        TAFONI_UNROLL(8)
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            receiver_water = hn::IfThenElse(hn::Eq(receiver, hn::Set(byte_tag, direction)),
                                            hn::LoadU(byte_tag, &land.water[i] + stencil.offset(direction)),
                                            receiver_water);
        }
        const auto standing = hn::Or(hn::Eq(receiver_water, hn::Set(byte_tag, relief::lake)),
                                     hn::Eq(receiver_water, hn::Set(byte_tag, relief::sea)));
        append_true_lanes(byte_tag,
                          hn::And(standing, hn::And(bytes_equal(&land.role[i], relief::channel),
                                                    bytes_equal(&land.water[i], relief::dry))),
                          i, size - i, nodes);
    }
}

}  // namespace

void find_channels_kernel(const LandGrid& land, float min_area, float max_area, std::vector<int>& nodes) {
    const int size = land.region.size();
    for (int i = 0; i < size; i += lanes) {
        const Floats area = load(&land.area[i]);
        append_true_lanes(floats, hn::And(hn::Ge(area, splat(min_area)), hn::Le(area, splat(max_area))), i,
                          size - i, nodes);
    }
}

void find_mouths_kernel(const LandGrid& land, std::vector<int>& nodes) {
    TAFONI_WITH_STENCIL(land, append_mouths, land, nodes);
}

void find_outlets_kernel(const LandGrid& land, std::vector<int>& nodes) {
    const int size = land.region.size();
    for (int i = 0; i < size; i += byte_lanes) {
        append_true_lanes(byte_tag,
                          hn::AndNot(bytes_equal(&land.receiver[i], relief::nowhere),
                                     bytes_equal(&land.water[i], relief::lake)),
                          i, size - i, nodes);
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(find_channels_kernel);
HWY_EXPORT(find_mouths_kernel);
HWY_EXPORT(find_outlets_kernel);

std::vector<int> relief::find_channels(const LandGrid& land, float min_area, float max_area) {
    std::vector<int> nodes;
    HWY_DYNAMIC_DISPATCH(find_channels_kernel)(land, min_area, max_area, nodes);
    std::erase_if(nodes, [&](int node) {
        return (land.role[node] & channel) == 0 || land.receiver[node] == nowhere ||
               is_standing(land.water[node]);
    });
    return nodes;
}

std::vector<int> relief::find_mouths(const LandGrid& land) {
    std::vector<int> nodes;
    HWY_DYNAMIC_DISPATCH(find_mouths_kernel)(land, nodes);
    return nodes;
}

std::vector<int> relief::find_outlets(const LandGrid& land) {
    std::vector<int> nodes;
    HWY_DYNAMIC_DISPATCH(find_outlets_kernel)(land, nodes);
    return nodes;
}

}  // namespace tafoni
#endif
