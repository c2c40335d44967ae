#include "terrain/stream_power.h"

#include "asset/bands.h"
#include "core/min_heap.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace tafoni::terrain {
namespace {

/// A node's way down.
struct Descent {
    int receiver = 0;  ///< The node itself in a pit.
    float drop = 0;    ///< Per cell.
    float cells = 1;
};

/// `bits` weights each neighbour's drop, so that streams follow no axis of the grid.
Descent descent_from(const Grid<float>& heights, int x, int z, std::uint64_t bits) {
    Descent best = {z * heights.width() + x};
    float steepest = 0;
    for (int i = 0; i < 9; ++i, bits >>= 7) {
        const int column = x + i % 3 - 1;
        const int row = z + i / 3 - 1;
        if (!region_of(heights).contains(column, row)) continue;
        const float cells = i % 2 == 0 ? std::numbers::sqrt2_v<float> : 1;
        const float drop = (heights(x, z) - heights(column, row)) / cells;
        const float weighted = drop * (1 + static_cast<float>(bits & 127) / 256);
        if (weighted <= steepest) continue;
        steepest = weighted;
        best = {row * heights.width() + column, drop, cells};
    }
    return best;
}

/// Every node comes before its receiver.
std::vector<int> downstream_order(std::span<const Descent> descents) {
    std::vector<std::uint8_t> donors(descents.size());
    for (int node = 0; node < std::ssize(descents); ++node) {
        if (descents[node].receiver != node) ++donors[descents[node].receiver];
    }
    std::vector<int> order;
    order.reserve(descents.size());
    for (int node = 0; node < std::ssize(descents); ++node) {
        if (donors[node] == 0) order.push_back(node);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        const int receiver = descents[order[i]].receiver;
        if (receiver != order[i] && --donors[receiver] == 0) order.push_back(receiver);
    }
    return order;
}

}  // namespace

Grid<float> steepest_drops(const Grid<float>& heights, const Context& context) {
    Grid<float> drops(heights.width(), heights.height());
    parallel_for_samples(context, heights,
                         [&](int x, int z) { drops(x, z) = descent_from(heights, x, z, 0).drop; });
    return drops;
}

void fill_to_outlets(const Grid<std::uint8_t>& is_outlet, const Grid<float>& least_drops,
                     Grid<float>& heights) {
    // The height comes first, and the place breaks ties.
    using Front = std::tuple<float, int, int>;
    MinHeap<Front> front;
    Grid<std::uint8_t> is_reached = is_outlet;
    const Region inner = region_of(heights).grown(-1);
    for (int node = 0; node < std::ssize(heights); ++node) {
        const int x = node % heights.width();
        const int z = node / heights.width();
        if (!inner.contains(x, z)) is_reached(x, z) = 1;
        if (is_reached(x, z)) front.emplace(heights(x, z), x, z);
    }
    while (!front.empty()) {
        const auto [height, x, z] = front.top();
        front.pop();
        for (int i = 0; i < 9; ++i) {
            const int column = x + i % 3 - 1;
            const int row = z + i / 3 - 1;
            if (!inner.contains(column, row) || std::exchange(is_reached(column, row), 1)) continue;
            heights(column, row) = std::max(heights(column, row), height + least_drops(column, row));
            front.emplace(heights(column, row), column, row);
        }
    }
}

void incise_streams(const StreamPower& law, const Random& random, Grid<float>& heights,
                    const Context& context) {
    std::vector<Descent> descents(heights.size());
    parallel_for_samples(context, heights, [&](int x, int z) {
        descents[z * heights.width() + x] = descent_from(heights, x, z, random.bits(x, z));
    });
    const std::vector<int> order = downstream_order(descents);
    std::vector<float> catchments(order.size(), 1);
    for (const int node : order) {
        if (descents[node].receiver != node) catchments[descents[node].receiver] += catchments[node];
    }
    // NOLINTNEXTLINE(modernize-loop-convert): clang 14 cannot compile libstdc++'s reverse_view.
    for (auto node = order.rbegin(); node != order.rend(); ++node) {
        const Descent& descent = descents[*node];
        float& height = heights.data()[*node];
        const float below = std::max(heights.data()[descent.receiver], law.base_level);
        if (height <= below) continue;
        const float power = law.erodibility.data()[*node] *
                            std::sqrt(std::min(catchments[*node], law.largest_catchment)) / descent.cells;
        height = std::min(height + (below - height) * (power / (1 + power)),
                          below + law.steepest_rise.data()[*node] * descent.cells);
    }
}

}  // namespace tafoni::terrain
