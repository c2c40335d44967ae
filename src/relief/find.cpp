#include "relief/find.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/find.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

constexpr hn::CappedTag<std::uint8_t, 64> bytes;
constexpr int byte_lanes = static_cast<int>(hn::MaxLanes(bytes));

/// Appends the nodes from `first` on whose lanes are true, but none from `size` on.
template <class Tag, class Mask>
HWY_INLINE void append(Tag tag, Mask found, int first, int size, std::vector<int>& nodes) {
    for (auto bits = true_lanes(tag, found, size - first); bits != 0; bits &= bits - 1)
        nodes.push_back(first + std::countr_zero(bits));
}

HWY_INLINE auto bytes_equal(const std::uint8_t* from, std::uint8_t wanted) {
    return hn::Eq(hn::LoadU(bytes, from), hn::Set(bytes, wanted));
}

template <class Neighbours>
void mouths_around(Neighbours around, const Land& land, std::vector<int>& nodes) {
    const int size = land.region.size();
    for (int i = 0; i < size; i += byte_lanes) {
        const auto receiver = hn::LoadU(bytes, &land.receiver[i]);
        auto entered = hn::Zero(bytes);
#pragma GCC unroll 8
        for (int direction = 0; direction < Neighbours::count; ++direction) {
            entered = hn::IfThenElse(hn::Eq(receiver, hn::Set(bytes, direction)),
                                     hn::LoadU(bytes, &land.water[i] + around.offset(direction)), entered);
        }
        const auto standing = hn::Or(hn::Eq(entered, hn::Set(bytes, relief::lake)),
                                     hn::Eq(entered, hn::Set(bytes, relief::sea)));
        append(bytes,
               hn::And(standing, hn::And(bytes_equal(&land.role[i], relief::channel),
                                         bytes_equal(&land.water[i], relief::dry))),
               i, size, nodes);
    }
}

}  // namespace

void channels_in(const Land& land, float least, float most, std::vector<int>& nodes) {
    const int size = land.region.size();
    for (int i = 0; i < size; i += lanes) {
        const Floats area = load(&land.area[i]);
        append(floats, hn::And(hn::Ge(area, splat(least)), hn::Le(area, splat(most))), i, size, nodes);
    }
}

void mouths_in(const Land& land, std::vector<int>& nodes) {
    TAFONI_AROUND(land, mouths_around, land, nodes);
}

void outlets_in(const Land& land, std::vector<int>& nodes) {
    const int size = land.region.size();
    for (int i = 0; i < size; i += byte_lanes) {
        append(bytes,
               hn::AndNot(bytes_equal(&land.receiver[i], relief::nowhere),
                          bytes_equal(&land.water[i], relief::lake)),
               i, size, nodes);
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(channels_in);
HWY_EXPORT(mouths_in);
HWY_EXPORT(outlets_in);

std::vector<int> relief::find_channels(const Land& land, float least, float most) {
    std::vector<int> nodes;
    HWY_DYNAMIC_DISPATCH(channels_in)(land, least, most, nodes);
    std::erase_if(nodes, [&](int node) {
        return (land.role[node] & channel) == 0 || land.receiver[node] == nowhere ||
               is_standing(land.water[node]);
    });
    return nodes;
}

std::vector<int> relief::find_mouths(const Land& land) {
    std::vector<int> nodes;
    HWY_DYNAMIC_DISPATCH(mouths_in)(land, nodes);
    return nodes;
}

std::vector<int> relief::find_outlets(const Land& land) {
    std::vector<int> nodes;
    HWY_DYNAMIC_DISPATCH(outlets_in)(land, nodes);
    return nodes;
}

}  // namespace tafoni
#endif
