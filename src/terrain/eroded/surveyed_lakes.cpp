#include "terrain/eroded/surveyed_lakes.h"

#include "asset/bands.h"
#include "relief/neighbourhood.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace tafoni::terrain {
namespace {

using relief::Land;
using relief::Step;

/// Smaller level areas are what rounding heights to whole metres makes of a plain.
constexpr std::size_t fewest_nodes = 25;
/// A lake takes in the nodes this near to it that are no higher, since resampling ruffles its edge.
constexpr int fringe_steps = 3;
/// The share of the ground beyond that must be higher. A terrace has about half.
constexpr double least_enclosure = 0.85;

/// The water stands this many metres above a lake's surveyed surface, which is kept as its bed.
constexpr float surveyed_depth = 0.05F;
/// No cut is made below a lake within this many nodes of the finer level.
constexpr int spared_shore = 14;

/// Gives each lake's level at its nodes, and NaN elsewhere.
class LakeFinder {
public:
    explicit LakeFinder(const Grid<float>& heights)
        : heights_(heights),
          levels_(heights.width(), heights.height(), NAN),
          visits_(heights.width(), heights.height(), 0) {}

    Grid<float> find(const Context& context) && {
        for (int z = 1; z + 1 < heights_.height(); ++z) {
            throw_if_stopped(context);
            for (int x = 1; x + 1 < heights_.width(); ++x) {
                if (visits_(x, z) == 0 && is_level_around({x, z})) try_lake({x, z});
            }
        }
        return std::move(levels_);
    }

private:
    [[nodiscard]] bool is_level_around(Step node) const {
        return std::ranges::all_of(relief::steps, [&](Step step) {
            return heights_(node.x + step.x, node.z + step.z) == heights_(node.x, node.z);
        });
    }

    /// Appends the neighbours of `nodes[first]` to `nodes[end - 1]` that this search has not met and that
    /// pass `test`.
    template <class Test>
    void grow(std::vector<Step>& nodes, std::size_t first, std::size_t end, const Test& test) {
        for (std::size_t i = first; i < std::min(end, nodes.size()); ++i) {
            for (const Step step : relief::steps) {
                const Step next = {nodes[i].x + step.x, nodes[i].z + step.z};
                if (next.x < 0 || next.z < 0 || next.x >= heights_.width() || next.z >= heights_.height())
                    continue;
                if (visits_(next.x, next.z) == search_ || !test(heights_(next.x, next.z))) continue;
                visits_(next.x, next.z) = search_;
                nodes.push_back(next);
            }
        }
    }

    void try_lake(Step start) {
        const float level = heights_(start.x, start.z);
        std::vector<Step> nodes = {start};
        visits_(start.x, start.z) = ++search_;
        grow(nodes, 0, heights_.size(), [&](float height) { return height == level; });
        if (nodes.size() < fewest_nodes) return;
        for (int step = 0; step < fringe_steps; ++step)
            grow(nodes, 0, nodes.size(), [&](float height) { return height <= level; });

        // The shore is only looked at, and may yet start a lake of its own.
        std::size_t shore = 0;
        std::size_t higher = 0;
        grow(nodes, 0, nodes.size(), [&](float height) {
            ++shore;
            higher += height > level ? 1 : 0;
            return false;
        });
        if (shore == 0 || static_cast<double>(higher) < least_enclosure * static_cast<double>(shore)) return;
        for (const Step node : nodes) levels_(node.x, node.z) = level;
    }

    const Grid<float>& heights_;
    Grid<float> levels_;
    /// The last search that took in each node.
    Grid<int> visits_;
    int search_ = 0;
};

/// Forbids cuts below a lake's level near it, or hollows on its shore would be drained by a trench all along
/// it.
void spare_shores(const Grid<float>& levels, const Region& band, relief::Remodelling& plan) {
    const Region& region = plan.floors.region();
    for_each_node(overlap(region_of(levels), band.grown(spared_shore).halved()), [&](std::int64_t x,
                                                                                     std::int64_t z) {
        const float level = levels(static_cast<int>(x), static_cast<int>(z));
        if (std::isnan(level)) return;
        for_each_node(overlap(Region{2 * x, 2 * z, 1, 1}.grown(spared_shore), band),
                      [&](std::int64_t near_x, std::int64_t near_z) {
                          const int node = region.index(near_x, near_z);
                          if (plan.floors[node] != relief::no_floor)
                              plan.floors[node] = std::max(
                                  plan.floors[node], std::min(plan.heights[node], level + surveyed_depth));
                      });
    });
}

/// One level below the grid, rings each lake with nodes a trifle above its surface, which cannot be cut.
void dam_lakes(const Grid<float>& levels, relief::Remodelling& plan, Land& land, const Context& context) {
    const auto level_at = [&](std::int64_t x, std::int64_t z) {
        const bool inside = x >= 0 && z >= 0 && x < levels.width() && z < levels.height();
        return inside ? levels(static_cast<int>(x), static_cast<int>(z)) : NAN;
    };
    parallel_for_nodes(
        context, {-1, -1, 2 * levels.width() + 1, 2 * levels.height() + 1},
        [&](std::int64_t x, std::int64_t z) {
            const std::array around = {level_at(x >> 1, z >> 1), level_at((x + 1) >> 1, z >> 1),
                                       level_at(x >> 1, (z + 1) >> 1), level_at((x + 1) >> 1, (z + 1) >> 1)};
            const auto* lake =
                std::ranges::find_if(around, [&](float level) { return level > plan.sea_level; });
            if (lake == around.end() || ((x | z) & 1) == 0) return;
            const int node = land.region.index(x, z);
            const bool within = std::ranges::count(around, *lake) == 4;
            const float height = within ? std::min(plan.heights[node], *lake)
                                        : std::max(plan.heights[node], *lake + surveyed_depth);
            replace(land, plan, node, height, height);
        });
}

}  // namespace

void keep_surveyed_lakes(const Grid<float>& heights, relief::Remodelling& plan, Land& land,
                         const Context& context) {
    const Grid<float> levels = LakeFinder(heights).find(context);
    for_each_band(context, land.region, [&](const Region& band) { spare_shores(levels, band, plan); });
    dam_lakes(levels, plan, land, context);
}

}  // namespace tafoni::terrain
