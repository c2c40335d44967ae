#include "terrain/eroded/dem_lakes.h"

#include "asset/bands.h"
#include "relief/neighbourhood.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace tafoni::terrain {
namespace {

using relief::LandGrid;
using relief::Step;

/// Smaller flat areas are artefacts of rounding a plain's heights to whole metres.
constexpr std::size_t min_lake_nodes = 25;
/// A lake also takes in nodes within this many steps that are no higher, since resampling roughens its edge.
constexpr int lake_fringe_steps = 3;
/// The fraction of the shore that must be higher than the lake. A terrace has about half.
constexpr double min_lake_enclosure = 0.85;

/// The DEM's flat area becomes the lake bed, with this many metres of water over it.
constexpr float dem_lake_depth = 0.05F;
/// Within this many DEM cells of a lake, nothing is breached below the lake's surface.
constexpr int protected_shore_cells = 7;

/// Finds lakes by flood fill. `find` gives each lake's surface height at its nodes, and NaN elsewhere.
class DemLakeFinder {
public:
    explicit DemLakeFinder(const Grid<float>& heights)
        : heights_(heights),
          lake_heights_(heights.width(), heights.height(), NAN),
          last_search_(heights.width(), heights.height(), 0) {}

    Grid<float> find(const Context& context) && {
        for (int z = 1; z + 1 < heights_.height(); ++z) {
            throw_if_stopped(context);
            for (int x = 1; x + 1 < heights_.width(); ++x) {
                if (last_search_(x, z) == 0 && is_flat_around({x, z})) try_lake({x, z});
            }
        }
        return std::move(lake_heights_);
    }

private:
    [[nodiscard]] bool is_flat_around(Step node) const {
        return std::ranges::all_of(relief::steps, [&](Step step) {
            return heights_(node.x + step.x, node.z + step.z) == heights_(node.x, node.z);
        });
    }

    /// One flood-fill pass over `nodes[first]` to `nodes[end - 1]`: appends their unvisited neighbours whose
    /// heights pass `test`. If `end` exceeds the current size, the appended nodes are expanded too.
    template <class Test>
    void grow(std::vector<Step>& nodes, std::size_t first, std::size_t end, const Test& test) {
        for (std::size_t i = first; i < std::min(end, nodes.size()); ++i) {
            for (const Step step : relief::steps) {
                const Step next = {nodes[i].x + step.x, nodes[i].z + step.z};
                if (next.x < 0 || next.z < 0 || next.x >= heights_.width() || next.z >= heights_.height())
                    continue;
                if (last_search_(next.x, next.z) == search_number_ || !test(heights_(next.x, next.z)))
                    continue;
                last_search_(next.x, next.z) = search_number_;
                nodes.push_back(next);
            }
        }
    }

    /// Flood-fills the flat area around `start`, and records it as a lake if it is large and enclosed enough.
    void try_lake(Step start) {
        const float surface = heights_(start.x, start.z);
        std::vector<Step> nodes = {start};
        last_search_(start.x, start.z) = ++search_number_;
        grow(nodes, 0, heights_.size(), [&](float height) { return height == surface; });
        if (nodes.size() < min_lake_nodes) return;
        for (int step = 0; step < lake_fringe_steps; ++step)
            grow(nodes, 0, nodes.size(), [&](float height) { return height <= surface; });

        // Count the shore nodes. The test always fails, so that they are not marked as visited and may still
        // start a lake of their own.
        std::size_t shore = 0;
        std::size_t higher = 0;
        grow(nodes, 0, nodes.size(), [&](float height) {
            ++shore;
            higher += height > surface ? 1 : 0;
            return false;
        });
        if (shore == 0 || static_cast<double>(higher) < min_lake_enclosure * static_cast<double>(shore))
            return;
        for (const Step node : nodes) lake_heights_(node.x, node.z) = surface;
    }

    const Grid<float>& heights_;
    Grid<float> lake_heights_;  ///< The result: lake heights, or NaN.
    /// The number of the last search that visited each node.
    Grid<int> last_search_;
    int search_number_ = 0;  ///< The number of the current search, counted from 1.
};

/// Raises the breach floors near each lake to its surface, within the rows of `band`. Otherwise depressions
/// on its shore would be drained by a trench all along it.
void protect_shores(const Grid<float>& lake_heights, int shift, const Region& band,
                    relief::HeightEdit& plan) {
    const int reach = protected_shore_cells << shift;
    const auto protect = [&](int node, float surface) {
        if (plan.floors[node] != relief::no_floor)
            plan.floors[node] =
                std::max(plan.floors[node], std::min(plan.heights[node], surface + dem_lake_depth));
    };
    const Region near = shift == 0 ? band.grown(reach) : band.grown(reach).halved();
    for_each_node(overlap(region_of(lake_heights), near), [&](std::int64_t x, std::int64_t z) {
        const float surface = lake_heights(static_cast<int>(x), static_cast<int>(z));
        if (std::isnan(surface)) return;
        for_each_node(overlap(Region{x << shift, z << shift, 1, 1}.grown(reach), band),
                      [&](std::int64_t near_x, std::int64_t near_z) {
                          protect(plan.floors.region().index(near_x, near_z), surface);
                      });
    });
}

/// NaN where there is no lake, and outside the DEM.
float lake_height_at(const Grid<float>& lake_heights, std::int64_t x, std::int64_t z) {
    return region_of(lake_heights).contains(x, z) ? lake_heights(static_cast<int>(x), static_cast<int>(z))
                                                  : NAN;
}

/// Raises the nodes around each lake to just above its surface, and forbids breaching them.
void dam_at_nodes(const Grid<float>& lake_heights, relief::HeightEdit& plan, LandGrid& land,
                  const Context& context) {
    parallel_for_nodes(context, region_of(lake_heights).grown(1), [&](std::int64_t x, std::int64_t z) {
        if (!std::isnan(lake_height_at(lake_heights, x, z))) return;
        const int node = land.region.index(x, z);
        for (const Step step : relief::steps) {
            const float lake = lake_height_at(lake_heights, x + step.x, z + step.z);
            if (!(lake > plan.sea_level)) continue;
            const float height = std::max(plan.heights[node], lake + dem_lake_depth);
            replace_node(land, plan, node, height, height);
        }
    });
}

/// Rings each lake with new nodes (those between the DEM's own) that lie just above its surface and may not
/// be breached. New nodes inside a lake are kept no higher than its surface.
void dam_between_nodes(const Grid<float>& lake_heights, relief::HeightEdit& plan, LandGrid& land,
                       const Context& context) {
    parallel_for_nodes(
        context, {-1, -1, 2 * lake_heights.width() + 1, 2 * lake_heights.height() + 1},
        [&](std::int64_t x, std::int64_t z) {
            // The lake heights at the DEM nodes around this node.
            const std::array corner_lakes = {lake_height_at(lake_heights, x >> 1, z >> 1),
                                             lake_height_at(lake_heights, (x + 1) >> 1, z >> 1),
                                             lake_height_at(lake_heights, x >> 1, (z + 1) >> 1),
                                             lake_height_at(lake_heights, (x + 1) >> 1, (z + 1) >> 1)};
            const auto lake =
                std::ranges::find_if(corner_lakes, [&](float surface) { return surface > plan.sea_level; });
            // Skip nodes with no lake beside them, and the DEM's own nodes.
            if (lake == corner_lakes.end() || ((x | z) & 1) == 0) return;
            const int node = land.region.index(x, z);
            const bool is_inside_lake = std::ranges::count(corner_lakes, *lake) == 4;
            const float height = is_inside_lake ? std::min(plan.heights[node], *lake)
                                                : std::max(plan.heights[node], *lake + dem_lake_depth);
            replace_node(land, plan, node, height, height);
        });
}

}  // namespace

void preserve_dem_lakes(const Grid<float>& heights, int shift, relief::HeightEdit& plan, LandGrid& land,
                        const Context& context) {
    const Grid<float> lake_heights = DemLakeFinder(heights).find(context);
    for_each_band(context, land.region,
                  [&](const Region& band) { protect_shores(lake_heights, shift, band, plan); });
    (shift == 0 ? dam_at_nodes : dam_between_nodes)(lake_heights, plan, land, context);
}

}  // namespace tafoni::terrain
