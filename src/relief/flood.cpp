#include "relief/flood.h"

#include <tafoni/core/random.h>

#include "core/prefetch.h"
#include "core/progress.h"
#include "relief/large_fields.h"

#include <deque>
#include <queue>
#include <vector>

namespace tafoni::relief {
namespace {

/// Rising nodes lie all along a contour, so each would otherwise wait for memory.
constexpr std::size_t prefetch_distance = 6;

class Flooder {
public:
    Flooder(const Land& land, const Field<float>& heights, const Field<Place>& places, float sea_level,
            const Context& context)
        : land_(land),
          heights_(heights),
          places_(places),
          sea_level_(sea_level),
          flood_{filled(land.region, never, context), filled<Direction>(land.region, nowhere, context)},
          is_open_(land.region),
          meter_(context, draining, land.region.size()) {
        parallel_for_nodes(context, land.region, [&](std::int64_t x, std::int64_t z) {
            const int node = land.region.index(x, z);
            is_open_[node] = places[node] == inland;
            if (places[node] == outlet) flood_.levels[node] = std::max(heights[node], sea_level);
        });
    }

    Flood run() && {
        for (int node = 0; node < places_.size(); ++node) {
            if (places_[node] != outlet) continue;
            // The sea would leave the heap first and in this order, so it need not fill it.
            flood_.levels[node] == sea_level_ ? flood_from(node) : front_.emplace(flood_.levels[node], node);
        }
        while (!front_.empty()) {
            const int node = front_.top().second;
            front_.pop();
            flood_from(node);
        }
        return std::move(flood_);
    }

private:
    void flood_from(int node) {
        meter_.advance(places_[node] == outlet ? 1 : 0);
        submerged_.push_back(node);
        while (!submerged_.empty()) spread(take_submerged());
        for (; !rising_.empty(); rising_.pop_front()) {
            if (rising_.size() > prefetch_distance) prefetch_around(rising_[prefetch_distance]);
            climb(rising_.front());
        }
    }

    void prefetch_around(int node) const {
        for (const int beside : {node - land_.region.width, node, node + land_.region.width}) {
            prefetch(&is_open_[beside]);
            prefetch(&heights_[beside]);
            prefetch(&flood_.levels[beside]);
            prefetch(&flood_.spills[beside]);
        }
    }

    void reach(int from, int direction) {
        const int node = from + land_.offset(direction);
        meter_.advance();
        is_open_[node] = 0;
        flood_.spills[node] = opposite(direction);
        flood_.levels[node] = std::max(heights_[node], flood_.levels[from]);
        heights_[node] > flood_.levels[from] ? rising_.push_back(node) : submerged_.push_back(node);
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
    const Field<Place>& places_;
    float sea_level_;
    Flood flood_;
    Field<std::uint8_t> is_open_;
    ProgressMeter meter_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> front_;
    std::vector<int> submerged_;
    Random random_ = Random(0);
    std::int64_t draws_ = 0;
    std::deque<int> rising_;
};

}  // namespace

Flood flood(const Land& land, const Field<float>& heights, const Field<Place>& places, float sea_level,
            const Context& context) {
    return Flooder(land, heights, places, sea_level, context).run();
}

}  // namespace tafoni::relief
