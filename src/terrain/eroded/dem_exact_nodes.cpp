#include "terrain/eroded/dem_exact_nodes.h"

#include "asset/bands.h"

#include <algorithm>
#include <functional>
#include <vector>

namespace tafoni::terrain {
namespace {

using relief::CachedLand;

/// A node of the DEM that stands above the water of the gorge cut through it.
struct Dam {
    float crest = 0;
    relief::Step node;
};

/// Highest first, so that no node is raised twice.
std::vector<Dam> find_dams(const CachedLand& breached, const Grid<float>& dem) {
    std::vector<Dam> dams;
    for (int z = 0; z < dem.height(); ++z) {
        for (int x = 0; x < dem.width(); ++x) {
            if (dem(x, z) > breached.surface.data()[breached.region.index(x, z)])
                dams.push_back({dem(x, z), {x, z}});
        }
    }
    std::ranges::sort(dams, std::greater(), &Dam::crest);
    return dams;
}

/// Raises `surface` to the dam's crest at every lower node that drains through it.
void back_up(const Dam& dam, const CachedLand& breached, Grid<float>& surface) {
    std::vector<relief::Step> pending = {dam.node};
    while (!pending.empty()) {
        const auto [x, z] = pending.back();
        pending.pop_back();
        float& level = surface.data()[breached.region.index(x, z)];
        if (level >= dam.crest) continue;
        level = dam.crest;
        for (int direction = 0; direction < relief::eight_neighbours.count; ++direction) {
            const relief::Step donor = {x - relief::steps[direction].x, z - relief::steps[direction].z};
            if (breached.region.contains(donor.x, donor.z) &&
                breached.receiver.data()[breached.region.index(donor.x, donor.z)] == direction)
                pending.push_back(donor);
        }
    }
}

}  // namespace

DammedWater dam_gorges(const CachedLand& breached, const Grid<float>& dem, const Context& context) {
    DammedWater dammed = {breached.surface, breached.water, breached.role};
    for (const Dam& dam : find_dams(breached, dem)) {
        throw_if_stopped(context);
        back_up(dam, breached, dammed.surface);
    }
    parallel_for_nodes(context, breached.region, [&](std::int64_t x, std::int64_t z) {
        const int node = breached.region.index(x, z);
        const float level = breached.surface.data()[node];
        if (dammed.surface.data()[node] == level) return;
        const bool is_dam =
            region_of(dem).contains(x, z) && dem(static_cast<int>(x), static_cast<int>(z)) > level;
        if (dammed.water.data()[node] == relief::lake && !is_dam) {
            dammed.surface.data()[node] = level;
        } else {
            dammed.water.data()[node] = relief::pond;
        }
    });
    return dammed;
}

void restore_lake_levels(const CachedLand& breached, int shift, const Region& extent, relief::LandGrid& land,
                         const Context& context) {
    parallel_for_nodes(context, extent, [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        if (land.water[node] != relief::lake && land.water[node] != relief::pond) return;
        const int fine = breached.region.index(x << shift, z << shift);
        const float level = breached.surface.data()[fine];
        if (breached.water.data()[fine] != relief::lake || land.ground[node] > level) {
            land.water[node] = relief::pond;
        } else if (land.surface[node] >= level) {
            land.water[node] = relief::lake;
            land.surface[node] = level;
        }
    });
}

}  // namespace tafoni::terrain
