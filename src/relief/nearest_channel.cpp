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

using relief::Stroke;
using relief::widest_stroke;

/// A row of a stroke fits in eight lanes.
constexpr hn::CappedTag<float, 8> row_floats;
constexpr int row_lanes = static_cast<int>(hn::MaxLanes(row_floats));

/// The nearest stroke so far at each node whose distance is not `far`.
struct Canvas {
    Field<float> edge_distance;
    Field<float> stroke;
    Field<float> level;
};

void paint(const Land& land, const Stroke& stroke, int number, Canvas& canvas) {
    const auto set = [](float value) HWY_ATTR { return hn::Set(row_floats, value); };
    const int node = stroke.node;
    const relief::Step step = relief::steps[land.receiver[node]];
    const int next = land.receiver_of(node);
    const float x = land.shift_x[node] / relief::shifts_per_cell;
    const float z = land.shift_z[node] / relief::shifts_per_cell;
    const float along_x = static_cast<float>(step.x) + land.shift_x[next] / relief::shifts_per_cell - x;
    const float along_z = static_cast<float>(step.z) + land.shift_z[next] / relief::shifts_per_cell - z;
    const relief::Neighbourhood metric = land.neighbourhood;
    const float per_square = 1 / (metric.dot(along_x, along_z, along_x, along_z) + 1e-6F);
    const auto share_per_x = set(metric.dot(1, 0, along_x, along_z) * per_square);
    const auto share_per_z = set(metric.dot(0, 1, along_x, along_z) * per_square);

    for (int row = -widest_stroke; row <= widest_stroke; ++row) {
        for (int column = -widest_stroke; column <= widest_stroke; column += row_lanes) {
            const auto columns = hn::Iota(row_floats, static_cast<float>(column));
            auto off_x = columns - set(x);
            auto off_z = set(static_cast<float>(row) - z);
            const auto share = hn::Min(hn::Max(off_x * share_per_x + off_z * share_per_z, set(0)), set(1));
            off_x -= share * set(along_x);
            off_z -= share * set(along_z);
            const auto distance = hn::Sqrt(off_x * off_x + off_z * off_z + set(metric.shear) * off_x * off_z);

            const int first = node + row * land.region.width + column;
            const auto edge = distance - set(stroke.half_width);
            const auto within =
                hn::And(hn::Lt(distance, set(stroke.radius)), hn::Le(columns, set(widest_stroke)));
            const auto nearer =
                hn::And(within, hn::Lt(edge, hn::LoadU(row_floats, &canvas.edge_distance[first])));
            hn::BlendedStore(edge, nearer, row_floats, &canvas.edge_distance[first]);
            hn::BlendedStore(set(static_cast<float>(number)), nearer, row_floats, &canvas.stroke[first]);
            hn::BlendedStore(set(land.surface[node]) + share * set(land.surface[next] - land.surface[node]),
                             nearer, row_floats, &canvas.level[first]);
        }
    }
}

}  // namespace

void find_nearest(const Land& land, std::span<const Stroke> strokes, std::vector<relief::Reach>& reaches) {
    Canvas canvas = {{land.region, far}, Field<float>(land.region), Field<float>(land.region)};
    for (int number = 0; number < std::ssize(strokes); ++number) paint(land, strokes[number], number, canvas);

    const int size = land.region.size();
    reaches.reserve(strokes.size() * (2 * widest_stroke + 1));
    for (int i = 0; i < size; i += lanes) {
        for (auto bits = true_lanes(floats, hn::Lt(load(&canvas.edge_distance[i]), splat(far)), size - i);
             bits != 0; bits &= bits - 1) {
            const int node = i + std::countr_zero(bits);
            const Stroke& stroke = strokes[static_cast<std::size_t>(canvas.stroke[node])];
            reaches.push_back(
                {node, &stroke, canvas.edge_distance[node] + stroke.half_width, canvas.level[node]});
        }
    }
}

}  // namespace tafoni::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tafoni {

HWY_EXPORT(find_nearest);

std::vector<relief::Reach> relief::nearest_channels(const Land& land, std::span<const Stroke> strokes) {
    std::vector<Reach> reaches;
    if (!strokes.empty()) HWY_DYNAMIC_DISPATCH(find_nearest)(land, strokes, reaches);
    return reaches;
}

}  // namespace tafoni
#endif
