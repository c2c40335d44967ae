#include "relief/lakes.h"

#include "core/math.h"
#include "relief/find.h"

#include <algorithm>
#include <optional>
#include <vector>

namespace tafoni::relief {
namespace {

/// Outlets lie this far inside their plot, so that a lake and its shore stay within it.
constexpr int outlet_margin = longest_lake + 1;

/// Steeper channels hold no lake and are not drowned.
constexpr float steepest_flooded = 0.05F;
/// Beside its channels, a lake takes only the ground within this share of the way from its level to its brim.
constexpr float bank_share = 0.3F;
/// A lake's bed lies as far below the water as this share of how far the old ground lay below the brim.
constexpr float scoured_depth = 0.5F;
/// A drowned mouth lies as far below the water as this share of its height above it.
constexpr float drowned_depth = 0.7F;

bool is_gentle(const Level& level, const Land& land, int node) {
    return land.surface[node] - land.surface[land.receiver_of(node)] < steepest_flooded * level.cell;
}

/// The largest gentle channel near the middle of the plot.
std::optional<int> choose_outlet(const Level& level, const Land& land, const Region& plot) {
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
    return outlet && land.area[*outlet] >= level.least_lake_area ? outlet : std::nullopt;
}

/// Whether the node could be lowered to water at `level` without that spilling, or meeting other water.
bool would_hold_water(const Land& land, int node, float level) {
    if (land.water[node] != dry || (land.role[node] & pinned) != 0) return false;
    for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
        const int beside = node + land.offset(direction);
        if (land.water[beside] == dry ? land.surface[beside] < level : land.surface[beside] != level)
            return false;
    }
    return true;
}

/// The nodes below `brim` that drain to the outlet.
std::vector<int> find_basin(const Land& land, int outlet, float brim) {
    std::vector<int> basin = {outlet};
    std::size_t done = 0;
    for (int step = 0; step < longest_lake; ++step) {
        for (const std::size_t end = basin.size(); done < end; ++done) {
            for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
                const int donor = basin[done] + land.offset(direction);
                const float highest =
                    land.role[donor] == channel ? brim : math::mix(land.surface[outlet], brim, bank_share);
                if (land.receiver[donor] != opposite(direction) || land.surface[donor] >= highest) continue;
                if (would_hold_water(land, donor, land.surface[outlet])) basin.push_back(donor);
            }
        }
    }
    basin.erase(basin.begin());
    return basin;
}

void scour_lake(int outlet, float depth, Land& land) {
    const float level = land.surface[outlet];
    float bank = 0;
    for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
        bank = std::max(bank, land.surface[outlet + land.offset(direction)] - level);
    }
    const float brim = level + depth * bank;
    for (const int node : find_basin(land, outlet, brim)) {
        land.ground[node] = level - scoured_depth * (brim - land.surface[node]);
        land.surface[node] = level;
        land.water[node] = lake;
        // Only the way out matters to the next level.
        land.role[node] = land.receiver_of(node) == outlet ? channel : hillside;
    }
}

/// A channel's last node, and the water that it enters.
struct Mouth {
    int node;
    std::uint8_t water;
    float level;
};

std::vector<Mouth> find_drowning_mouths(const Level& level, const Conditions& conditions, int pass,
                                        const Land& land) {
    const Random random = level.random.fork("mouths", pass);
    std::vector<Mouth> mouths;
    for (const int node : find_mouths(land)) {
        const std::int64_t x = land.region.x + node % land.region.width;
        const std::int64_t z = land.region.z + node / land.region.width;
        const int next = land.receiver_of(node);
        // Two charts must not drown neighbours to different levels.
        const bool on_seam = conditions.own && !conditions.own->grown(-1).contains(x, z);
        if (land.area[node] < level.least_lake_area) continue;
        if (on_seam || conditions.spared.contains(x, z) || !is_gentle(level, land, node) ||
            random.uniform(x, z) >= level.inlet_chance)
            continue;
        if (would_hold_water(land, node, land.surface[next]))
            mouths.push_back({node, land.water[next], land.surface[next]});
    }
    return mouths;
}

/// `mouths` are in the order of their nodes.
bool meets_other_water(const Land& land, const std::vector<Mouth>& mouths, const Mouth& mouth) {
    for (int direction = 0; direction < land.neighbourhood.count; ++direction) {
        const int beside = mouth.node + land.offset(direction);
        const auto other = std::ranges::lower_bound(mouths, beside, {}, &Mouth::node);
        if (other != mouths.end() && other->node == beside && other->level != mouth.level) return true;
    }
    return false;
}

}  // namespace

void hold_outlets(const Land& land, Field<float>& wished) {
    for (const int node : find_outlets(land)) {
        const int outlet = land.receiver_of(node);
        if (land.water[outlet] == dry) wished[outlet] = std::max(wished[outlet], land.surface[node]);
    }
}

void drown_mouths(const Level& level, const Conditions& conditions, Land& land) {
    if (level.inlet_chance <= 0) return;
    for (int pass = 0; pass < drowning_reach / 2; ++pass) {
        const std::vector<Mouth> mouths = find_drowning_mouths(level, conditions, pass, land);
        for (const Mouth& mouth : mouths) {
            if (meets_other_water(land, mouths, mouth)) continue;
            land.ground[mouth.node] = mouth.level - drowned_depth * (land.surface[mouth.node] - mouth.level);
            land.surface[mouth.node] = mouth.level;
            land.water[mouth.node] = mouth.water;
            land.role[mouth.node] = hillside;
        }
    }
}

void scour_lakes(const Level& level, const Region& spared, Land& land) {
    if (level.lake_chance <= 0) return;
    const Random random = level.random.fork("lakes");
    const auto first = [](std::int64_t node) { return (node + lake_plot - 1) & -std::int64_t{lake_plot}; };
    for (std::int64_t z = first(land.region.z); z + lake_plot - 1 <= land.region.last_z(); z += lake_plot) {
        for (std::int64_t x = first(land.region.x); x + lake_plot - 1 <= land.region.last_x();
             x += lake_plot) {
            if (spared.contains(x, z) || random.uniform(x, z) >= level.lake_chance) continue;
            if (const auto outlet = choose_outlet(level, land, {x, z, lake_plot, lake_plot}))
                scour_lake(*outlet, level.lake_depth, land);
        }
    }
}

}  // namespace tafoni::relief
