#include "relief/flood.h"

#include <tafoni/core/random.h>

#include <queue>
#include <vector>

namespace tafoni::relief {
namespace {

class Flooder {
public:
    Flooder(const Land& land, const Field<float>& heights, const Field<Place>& places)
        : land_(land),
          heights_(heights),
          flood_{{land.region, never}, {land.region, nowhere}},
          is_open_(land.region) {
        std::transform(places.begin(), places.end(), is_open_.begin(),
                       [](Place place) { return place == inland; });
    }

    void add_outlet(int node, float level) {
        flood_.levels[node] = level;
        front_.emplace(level, node);
    }

    Flood run() && {
        while (!front_.empty()) {
            submerged_.push_back(front_.top().second);
            front_.pop();
            while (!submerged_.empty()) spread(take_submerged());
            for (; !rising_.empty(); rising_.pop()) climb(rising_.front());
        }
        return std::move(flood_);
    }

private:
    void reach(int from, int direction) {
        const int node = from + land_.offset(direction);
        is_open_[node] = 0;
        flood_.spills[node] = opposite(direction);
        flood_.levels[node] = std::max(heights_[node], flood_.levels[from]);
        heights_[node] > flood_.levels[from] ? rising_.push(node) : submerged_.push_back(node);
    }

    /// At random, so that the ways across a flat wind.
    int take_submerged() {
        std::swap(submerged_[random_.bits(draws_++) % submerged_.size()], submerged_.back());
        const int node = submerged_.back();
        submerged_.pop_back();
        return node;
    }

    void spread(int node) {
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            if (is_open_[node + land_.offset(direction)] != 0) reach(node, direction);
        }
    }

    /// Higher ground is settled at once. Lower ground must wait until the flood has risen to this node.
    void climb(int node) {
        bool overlooks = false;
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            const int next = node + land_.offset(direction);
            if (is_open_[next] == 0) continue;
            if (heights_[next] > flood_.levels[node]) {
                reach(node, direction);
            } else {
                overlooks = overlooks || !has_lower_way(next, flood_.levels[node]);
            }
        }
        if (overlooks) front_.emplace(flood_.levels[node], node);
    }

    /// Whether a node below `level` has been reached beside `node`, and so will see to it.
    [[nodiscard]] bool has_lower_way(int node, float level) const {
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            if (flood_.levels[node + land_.offset(direction)] < level) return true;
        }
        return false;
    }

    using Entry = std::pair<float, int>;  // No two are equal, so the order is fixed.

    const Land& land_;
    const Field<float>& heights_;
    Flood flood_;
    Field<std::uint8_t> is_open_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front_;
    std::vector<int> submerged_;
    Random random_ = Random(0);
    std::int64_t draws_ = 0;
    std::queue<int> rising_;
};

}  // namespace

Flood flood(const Land& land, const Field<float>& heights, const Field<Place>& places, float sea_level) {
    Flooder flooder(land, heights, places);
    for (int node = 0; node < places.size(); ++node) {
        if (places[node] == outlet) flooder.add_outlet(node, std::max(heights[node], sea_level));
    }
    return std::move(flooder).run();
}

}  // namespace tafoni::relief
