#include "relief/breach.h"

#include "core/math.h"
#include "relief/dice.h"
#include "relief/large_fields.h"

#include <queue>

namespace tafoni::relief {
namespace {

constexpr std::size_t nodes_per_check = 1 << 16;

}  // namespace

Breacher::Breacher(const Level& level, const Land& land, const Field<float>& floors, Field<float>& heights,
                   const Context& context)
    : context_(context),
      land_(land),
      floors_(floors),
      least_drop_(level.least_drop),
      heights_(heights),
      dice_(land.region),
      ways_back_(filled<Direction>(land.region, nowhere, context)) {
    for_each_band(context, land.region, [&](const Region& band) {
        copy(roll_dice(level.random.fork("hardness"), band).view(), dice_.view(band));
    });
}

bool Breacher::breach(int start, const std::function<float(int)>& outlet_level, std::size_t most_nodes) {
    for (const int node : reached_) ways_back_[node] = nowhere;
    reached_.clear();

    const float level = heights_[start];
    using Entry = std::pair<float, int>;  // Cost and node. No two are equal, so the order is fixed.
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front;
    front.emplace(0, start);
    while (!front.empty() && reached_.size() < most_nodes) {
        const auto [cost, node] = front.top();
        front.pop();
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            const int next = node + land_.offset(direction);
            if (next == start || ways_back_[next] != nowhere) continue;
            ways_back_[next] = opposite(direction);
            reached_.push_back(next);
            if (reached_.size() % nodes_per_check == 0) throw_if_stopped(context_);
            if (const float outlet = outlet_level(next); outlet < level) {
                cut_path(start, next, outlet);
                return true;
            }
            if (floors_[next] > level) continue;
            const float earth = std::max(heights_[next] - level, 0.0F) + least_drop_;
            // Rock of uneven hardness keeps the cut from running straight.
            const float hardness = 0.02F + dice_[next] * dice_[next] * dice_[next] * dice_[next];
            front.emplace(cost + earth * hardness * land_.neighbourhood.length(direction), next);
        }
    }
    return false;
}

void Breacher::cut_path(int start, int end, float end_level) {
    const auto back = [&](int node) { return node + land_.offset(ways_back_[node]); };
    int length = 0;
    for (int node = end; node != start; node = back(node)) ++length;

    float bed = end_level;
    int step = 1;
    for (int node = back(end); node != start; node = back(node), ++step) {
        const float even =
            math::mix(end_level, heights_[start], static_cast<float>(step) / static_cast<float>(length));
        bed = std::min(std::max({bed, even, floors_[node]}), heights_[start]);
        heights_[node] = std::min(heights_[node], bed);
    }
}

}  // namespace tafoni::relief
