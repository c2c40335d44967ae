#include "relief/nearest_channel.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "relief/nearest_channel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "relief/kernel-inl.h"

HWY_BEFORE_NAMESPACE();
namespace tafoni::HWY_NAMESPACE {
namespace {

using relief::ChannelSegment;
using relief::max_segment_radius;

/// One row of a segment's footprint fits in eight lanes.
constexpr hn::CappedTag<float, 8> row_floats;
constexpr int row_lanes = static_cast<int>(hn::MaxLanes(row_floats));

/// The nearest segment so far, and its water level, at each node whose `edge_distance` is not `unbounded`.
struct NearestSegmentMap {
    NodeField<float> edge_distance;
    /// An index into the segments, as a float so that one mask stores all three.
    NodeField<float> segment;
    NodeField<float> level;
};

/// Records the segment, whose index is `segment_index`, at each node near it whose nearest edge so far is
/// farther away.
void rasterize_segment(const LandGrid& land, const ChannelSegment& segment, int segment_index,
                       NearestSegmentMap& nearest) {
    const auto broadcast = [](float value) HWY_ATTR { return hn::Set(row_floats, value); };
    const int node = segment.node;
    const relief::Step step = relief::steps[land.receiver[node]];
    const int next = land.receiver_of(node);
    // The segment runs from (x, z) by (along_x, along_z), in cells from the node. The shifts place the
    // channel within each cell.
    const float x = land.shift_x[node] / relief::shifts_per_cell;
    const float z = land.shift_z[node] / relief::shifts_per_cell;
    const float along_x = static_cast<float>(step.x) + land.shift_x[next] / relief::shifts_per_cell - x;
    const float along_z = static_cast<float>(step.z) + land.shift_z[next] / relief::shifts_per_cell - z;
    // t is the parameter of a point's projection onto the segment. A triangular grid's axes are not
    // perpendicular, so dot products use its metric.
    const relief::Neighbourhood metric = land.neighbourhood;
    const float inverse_squared_length = 1 / (metric.dot(along_x, along_z, along_x, along_z) + 1e-6F);
    const auto t_per_x = broadcast(metric.dot(1, 0, along_x, along_z) * inverse_squared_length);
    const auto t_per_z = broadcast(metric.dot(0, 1, along_x, along_z) * inverse_squared_length);

    for (int row = -max_segment_radius; row <= max_segment_radius; ++row) {
        for (int column = -max_segment_radius; column <= max_segment_radius; column += row_lanes) {
            const auto columns = hn::Iota(row_floats, static_cast<float>(column));
            auto offset_x = columns - broadcast(x);
            auto offset_z = broadcast(static_cast<float>(row) - z);
            const auto t =
                hn::Min(hn::Max(offset_x * t_per_x + offset_z * t_per_z, broadcast(0)), broadcast(1));
            offset_x -= t * broadcast(along_x);
            offset_z -= t * broadcast(along_z);
            const auto distance = hn::Sqrt(offset_x * offset_x + offset_z * offset_z +
                                           broadcast(metric.shear) * offset_x * offset_z);

            const int first = node + row * land.region.width + column;
            const auto edge = distance - broadcast(segment.half_width);
            const auto within = hn::And(hn::Lt(distance, broadcast(segment.radius)),
                                        hn::Le(columns, broadcast(max_segment_radius)));
            const auto nearer =
                hn::And(within, hn::Lt(edge, hn::LoadU(row_floats, &nearest.edge_distance[first])));
            hn::BlendedStore(edge, nearer, row_floats, &nearest.edge_distance[first]);
            hn::BlendedStore(broadcast(static_cast<float>(segment_index)), nearer, row_floats,
                             &nearest.segment[first]);
            hn::BlendedStore(
                broadcast(land.surface[node]) + t * broadcast(land.surface[next] - land.surface[node]),
                nearer, row_floats, &nearest.level[first]);
        }
    }
}

}  // namespace

void nearest_channels_kernel(const LandGrid& land, std::span<const ChannelSegment> segments,
                             std::vector<relief::NearestSegment>& found) {
    NearestSegmentMap nearest = {
        {land.region, unbounded}, NodeField<float>(land.region), NodeField<float>(land.region)};
    for (int segment_index = 0; segment_index < std::ssize(segments); ++segment_index)
        rasterize_segment(land, segments[segment_index], segment_index, nearest);

    // Collect the nodes that some segment reached.
    const int size = land.region.size();
    found.reserve(segments.size() * (2 * max_segment_radius + 1));
    for (int i = 0; i < size; i += lanes) {
        for (auto bits =
                 true_lanes(floats, hn::Lt(load(&nearest.edge_distance[i]), splat(unbounded)), size - i);
             bits != 0; bits &= bits - 1) {
            const int node = i + std::countr_zero(bits);
            const ChannelSegment& segment = segments[static_cast<std::size_t>(nearest.segment[node])];
            found.push_back(
                {node, &segment, nearest.edge_distance[node] + segment.half_width, nearest.level[node]});
        }
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(nearest_channels_kernel);

std::vector<relief::NearestSegment> relief::nearest_channels(const LandGrid& land,
                                                             std::span<const ChannelSegment> segments) {
    std::vector<NearestSegment> found;
    if (!segments.empty()) HWY_DYNAMIC_DISPATCH(nearest_channels_kernel)(land, segments, found);
    return found;
}

}  // namespace tafoni
#endif
