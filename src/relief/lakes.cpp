#include "relief/lakes.h"

#include "core/math.h"
#include "relief/find_nodes.h"

#include <algorithm>
#include <cassert>
#include <optional>
#include <vector>

namespace tafoni::relief {
namespace {

/// Outlets lie this far inside their plot, so that a lake and its shore stay within it.
constexpr int outlet_margin = max_lake_length + 1;

/// Steeper channels hold no lake and are not drowned.
constexpr float max_flooded_slope = 0.05F;
/// Channel nodes upstream of an outlet join its lake if they lie below a height called the *brim*. Other
/// nodes join only if they lie below this fraction of the way from the lake's level to the brim.
constexpr float flooded_bank_fraction = 0.3F;
/// A lake's depth, as a fraction of how far the old ground lay below the brim.
constexpr float scoured_depth = 0.5F;
/// A drowned mouth's depth, as a fraction of its old height above the water.
constexpr float drowned_depth = 0.7F;

bool is_gentle(const LevelParams& level, const LandGrid& land, int node) {
    return land.surface[node] - land.surface[land.receiver_of(node)] < max_flooded_slope * level.cell;
}

/// The gentle channel node with the largest drainage area near the middle of the plot, if that is large
/// enough.
std::optional<int> choose_outlet(const LevelParams& level, const LandGrid& land, const Region& plot) {
    const Region middle = plot.grown(-outlet_margin);
    std::optional<int> outlet;
    for (std::int64_t z = middle.z; z <= middle.last_z(); ++z) {
        for (std::int64_t x = middle.x; x <= middle.last_x(); ++x) {
            const int node = land.region.index(x, z);
            if (land.role[node] != channel || land.water[node] != dry || !is_gentle(level, land, node))
                continue;
            if (!outlet || land.area[node] > land.area[*outlet]) outlet = node;
        }
    }
    return outlet && land.area[*outlet] >= level.min_lake_area ? outlet : std::nullopt;
}

/// Whether the node could be flooded to `level` without spilling, or touching water at another level.
bool would_hold_water(const LandGrid& land, int node, float level) {
    if (land.water[node] != dry || (land.role[node] & pinned) != 0) return false;
    for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
        const int beside = node + land.offset(direction);
        if (land.water[beside] == dry ? land.surface[beside] < level : land.surface[beside] != level)
            return false;
    }
    return true;
}

/// The nodes below `brim` that drain to the outlet, found breadth first. Excludes the outlet.
std::vector<int> find_basin(const LandGrid& land, int outlet, float brim) {
    std::vector<int> basin = {outlet};
    std::size_t done = 0;
    for (int step = 0; step < max_lake_length; ++step) {
        for (const std::size_t end = basin.size(); done < end; ++done) {
            for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
                const int donor = basin[done] + land.offset(direction);
                const float flood_limit = land.role[donor] == channel
                                              ? brim
                                              : math::mix(land.surface[outlet], brim, flooded_bank_fraction);
                if (land.receiver[donor] != opposite(direction) || land.surface[donor] >= flood_limit)
                    continue;
                if (would_hold_water(land, donor, land.surface[outlet])) basin.push_back(donor);
            }
        }
    }
    basin.erase(basin.begin());
    return basin;
}

/// Lowers the basin upstream of `outlet` into a lake that is level with the outlet. Its brim is
///   brim = outlet's height + brim_factor * (highest neighbour's height - outlet's height).
void scour_lake(int outlet, float brim_factor, LandGrid& land) {
    const float level = land.surface[outlet];
    float bank_height = 0;
    for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
        bank_height = std::max(bank_height, land.surface[outlet + land.offset(direction)] - level);
    }
    const float brim = level + brim_factor * bank_height;
    for (const int node : find_basin(land, outlet, brim)) {
        land.ground[node] = level - scoured_depth * (brim - land.surface[node]);
        land.surface[node] = level;
        land.water[node] = lake;
        // Only the lake's outflow matters to the next level.
        land.role[node] = land.receiver_of(node) == outlet ? channel : hillslope;
    }
}

/// A channel's last node, and the water that it enters.
struct RiverMouth {
    int node;            ///< The node's index.
    std::uint8_t water;  ///< A `Water`: lake or sea.
    float level;         ///< That water's height.
};

std::vector<RiverMouth> find_drowning_mouths(const LevelParams& level, const LocalConditions& conditions,
                                             int pass, const LandGrid& land) {
    const Random random = level.random.fork("mouths", pass);
    std::vector<RiverMouth> mouths;
    for (const int node : find_mouths(land)) {
        const std::int64_t x = land.region.x_of(node);
        const std::int64_t z = land.region.z_of(node);
        const int next = land.receiver_of(node);
        // Where a planet's overlapping grids meet, two of them must not drown neighbours to different levels.
        const bool on_seam = conditions.owned && !conditions.owned->grown(-1).contains(x, z);
        if (land.area[node] < level.min_lake_area) continue;
        if (on_seam || conditions.lake_free.contains(x, z) || !is_gentle(level, land, node) ||
            random.uniform(x, z) >= level.inlet_probability)
            continue;
        if (would_hold_water(land, node, land.surface[next]))
            mouths.push_back({node, land.water[next], land.surface[next]});
    }
    return mouths;
}

/// Whether a neighbour of `mouth` is being drowned to another level. `mouths` are sorted by node.
bool meets_other_water(const LandGrid& land, const std::vector<RiverMouth>& mouths, const RiverMouth& mouth) {
    for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
        const int beside = mouth.node + land.offset(direction);
        const auto other = std::ranges::lower_bound(mouths, beside, {}, &RiverMouth::node);
        if (other != mouths.end() && other->node == beside && other->level != mouth.level) return true;
    }
    return false;
}

}  // namespace

void hold_outlets(const LandGrid& land, NodeField<float>& targets) {
    for (const int node : find_outlets(land)) {
        const int outlet = land.receiver_of(node);
        if (land.water[outlet] == dry) targets[outlet] = std::max(targets[outlet], land.surface[node]);
    }
}

void drown_mouths(const LevelParams& level, const LocalConditions& conditions, LandGrid& land) {
    if (level.inlet_probability <= 0) return;
    // Each pass advances one node, and reads two nodes away.
    for (int pass = 0; pass < drowning_radius / 2; ++pass) {
        const std::vector<RiverMouth> mouths = find_drowning_mouths(level, conditions, pass, land);
        assert(std::ranges::is_sorted(mouths, {}, &RiverMouth::node));
        for (const RiverMouth& mouth : mouths) {
            if (meets_other_water(land, mouths, mouth)) continue;
            land.ground[mouth.node] = mouth.level - drowned_depth * (land.surface[mouth.node] - mouth.level);
            land.surface[mouth.node] = mouth.level;
            land.water[mouth.node] = mouth.water;
            land.role[mouth.node] = hillslope;
        }
    }
}

void scour_lakes(const LevelParams& level, const Region& lake_free, LandGrid& land) {
    if (level.lake_probability <= 0) return;
    const Random random = level.random.fork("lakes");
    const auto round_up_to_plot = [](std::int64_t node) {
        return (node + lake_plot_size - 1) & -std::int64_t{lake_plot_size};
    };
    for (std::int64_t z = round_up_to_plot(land.region.z); z + lake_plot_size - 1 <= land.region.last_z();
         z += lake_plot_size) {
        for (std::int64_t x = round_up_to_plot(land.region.x); x + lake_plot_size - 1 <= land.region.last_x();
             x += lake_plot_size) {
            if (lake_free.contains(x, z) || random.uniform(x, z) >= level.lake_probability) continue;
            if (const auto outlet = choose_outlet(level, land, {x, z, lake_plot_size, lake_plot_size}))
                scour_lake(*outlet, level.lake_depth, land);
        }
    }
}

}  // namespace tafoni::relief
