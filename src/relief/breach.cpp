#include "relief/breach.h"

#include "core/math.h"
#include "core/min_heap.h"
#include "relief/large_fields.h"
#include "relief/white_noise.h"

#include <cassert>

namespace tafoni::relief {
namespace {

constexpr std::size_t nodes_per_stop_check = 1 << 16;

}  // namespace

Breacher::Breacher(const LevelParams& level, const LandGrid& land, const NodeField<float>& floors,
                   NodeField<float>& heights, const Context& context)
    : context_(context),
      land_(land),
      floors_(floors),
      min_drop_(level.min_drop),
      heights_(heights),
      noise_(land.region),
      back_directions_(filled<Direction>(land.region, nowhere, context)) {
    for_each_band(context, land.region, [&](const Region& band) {
        copy(white_noise(level.random.fork("hardness"), band).view(), noise_.view(band));
    });
}

bool Breacher::breach(int start, const std::function<float(int)>& outlet_level, std::size_t max_nodes) {
    for (const int node : reached_) back_directions_[node] = nowhere;
    reached_.clear();

    // Dijkstra's search, where a step costs the earth that must be dug out of it.
    const float start_height = heights_[start];
    using CostAndNode = std::pair<float, int>;  // No two are equal, so the order is fixed.
    MinHeap<CostAndNode> frontier;
    frontier.emplace(0, start);
    while (!frontier.empty() && reached_.size() < max_nodes) {
        const auto [cost, node] = frontier.top();
        frontier.pop();
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            const int next = node + land_.offset(direction);
            if (next == start || back_directions_[next] != nowhere) continue;
            back_directions_[next] = opposite(direction);
            reached_.push_back(next);
            if (reached_.size() % nodes_per_stop_check == 0) throw_if_stopped(context_);
            if (const float outlet = outlet_level(next); outlet < start_height) {
                cut_path(start, next, outlet);
                return true;
            }
            if (floors_[next] > start_height) continue;
            const float excavation = std::max(heights_[next] - start_height, 0.0F) + min_drop_;
            // Rock of uneven hardness keeps the cut from running straight.
            const float hardness = 0.02F + noise_[next] * noise_[next] * noise_[next] * noise_[next];
            frontier.emplace(cost + excavation * hardness * land_.neighbourhood.length(direction), next);
        }
    }
    return false;
}

/// Lowers the path from `start` to `end` to an even grade, where the floors allow.
void Breacher::cut_path(int start, int end, float end_level) {
    assert(end_level < heights_[start]);
    const auto back = [&](int node) { return node + land_.offset(back_directions_[node]); };
    int length = 0;
    for (int node = end; node != start; node = back(node)) ++length;

    // Walk upstream from the outlet, so that the bed only rises.
    float bed = end_level;
    int step = 1;
    for (int node = back(end); node != start; node = back(node), ++step) {
        const float even_grade =
            math::mix(end_level, heights_[start], static_cast<float>(step) / static_cast<float>(length));
        bed = std::min(std::max({bed, even_grade, floors_[node]}), heights_[start]);
        heights_[node] = std::min(heights_[node], bed);
    }
}

}  // namespace tafoni::relief
