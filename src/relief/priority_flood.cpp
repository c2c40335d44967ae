#include "relief/priority_flood.h"

#include <tafoni/core/random.h>

#include "core/min_heap.h"
#include "core/progress.h"
#include "core/random_stream.h"
#include "platform/compiler.h"
#include "relief/large_fields.h"

#include <cassert>
#include <deque>
#include <vector>

namespace tafoni::relief {
namespace {

/// The queued slope nodes are scattered along a contour, so each would miss the cache without a prefetch.
constexpr std::size_t prefetch_distance = 6;

/// An inland node is *open* until the flood gives it a level, and then *closed*.
class PriorityFlood {
public:
    PriorityFlood(const LandGrid& land, const NodeField<float>& heights,
                  const NodeField<FloodNodeKind>& kinds, float sea_level, const Context& context)
        : land_(land),
          heights_(heights),
          kinds_(kinds),
          sea_level_(sea_level),
          flood_{filled(land.region, unreached, context), filled<Direction>(land.region, nowhere, context)},
          is_open_(land.region),
          meter_(context, draining_stage, land.region.size()) {
        parallel_for_nodes(context, land.region, [&](std::int64_t x, std::int64_t z) {
            const int node = land.region.index(x, z);
            is_open_[node] = kinds[node] == inland;
            if (kinds[node] == outlet) flood_.levels[node] = std::max(heights[node], sea_level);
        });
    }

    FloodResult run() && {
        for (int node = 0; node < kinds_.size(); ++node) {
            if (kinds_[node] != outlet) continue;
            // Outlets at sea level are the lowest nodes, so the heap would pop them first and in this order.
            // They are flooded from directly, to save that work.
            flood_.levels[node] == sea_level_ ? flood_from(node) : heap_.emplace(flood_.levels[node], node);
        }
        while (!heap_.empty()) {
            const int node = heap_.top().second;
            heap_.pop();
            flood_from(node);
        }
        return std::move(flood_);
    }

private:
    /// Fills the depression that spills through `node`, and then climbs the slopes around it.
    void flood_from(int node) {
        meter_.advance(kinds_[node] == outlet ? 1 : 0);
        submerged_.push_back(node);
        while (!submerged_.empty()) spread(take_submerged());
        for (; !slope_queue_.empty(); slope_queue_.pop_front()) {
            if (slope_queue_.size() > prefetch_distance) prefetch_around(slope_queue_[prefetch_distance]);
            climb(slope_queue_.front());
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

    /// Closes the neighbour of `from` in `direction`, and queues it as slope or as submerged.
    void visit(int from, int direction) {
        const int node = from + land_.offset(direction);
        meter_.advance();
        is_open_[node] = 0;
        flood_.spills[node] = opposite(direction);
        flood_.levels[node] = std::max(heights_[node], flood_.levels[from]);
        heights_[node] > flood_.levels[from] ? slope_queue_.push_back(node) : submerged_.push_back(node);
    }

    /// Removes and returns a submerged node. It picks at random, so that flow paths across a flat meander.
    int take_submerged() {
        std::swap(submerged_[random_.bits() % submerged_.size()], submerged_.back());
        const int node = submerged_.back();
        submerged_.pop_back();
        return node;
    }

    void spread(int node) {
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            if (is_open_[node + land_.offset(direction)] != 0) visit(node, direction);
        }
    }

    /// Closes higher neighbours at once. Lower ones must wait in the heap until the flood has risen to this
    /// node.
    void climb(int node) {
        bool is_spill_point = false;
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            const int next = node + land_.offset(direction);
            if (is_open_[next] == 0) continue;
            if (heights_[next] > flood_.levels[node]) {
                visit(node, direction);
            } else {
                is_spill_point = is_spill_point || !has_lower_neighbour(next, flood_.levels[node]);
            }
        }
        if (is_spill_point) heap_.emplace(flood_.levels[node], node);
    }

    /// Whether a closed neighbour of `node` is below `level`, and so will flood `node` first.
    [[nodiscard]] bool has_lower_neighbour(int node, float level) const {
        for (int direction = 0; direction < land_.neighbourhood.count; ++direction) {
            if (flood_.levels[node + land_.offset(direction)] < level) return true;
        }
        return false;
    }

    using LevelAndNode = std::pair<float, int>;  // No two are equal, so the order is fixed.

    const LandGrid& land_;
    const NodeField<float>& heights_;
    const NodeField<FloodNodeKind>& kinds_;
    float sea_level_;
    FloodResult flood_;
    NodeField<std::uint8_t> is_open_;
    ProgressMeter meter_;
    /// Closed nodes that water may spill over, lowest first.
    MinHeap<LevelAndNode> heap_;
    /// Nodes at the current water level whose neighbours are still to be visited.
    std::vector<int> submerged_;
    RandomStream random_{Random(0)};
    std::deque<int> slope_queue_;  ///< Nodes above that level whose neighbours are still to be visited.
};

}  // namespace

FloodResult priority_flood(const LandGrid& land, const NodeField<float>& heights,
                           const NodeField<FloodNodeKind>& kinds, float sea_level, const Context& context) {
    assert(heights.region() == land.region && kinds.region() == land.region);
    return PriorityFlood(land, heights, kinds, sea_level, context).run();
}

}  // namespace tafoni::relief
