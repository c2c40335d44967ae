// Valleys are cut by the implicit stream-power scheme of Braun and Willett (2013).
#include "planet/eroded/great_rivers.h"

#include "core/work.h"
#include "planet/eroded/basins.h"
#include "planet/fractal.h"

#include <cmath>

namespace tafoni::planet {
namespace {

constexpr int rounds = 3;
/// In a round, a river that gathers one vertex's rain closes about this share of its drop.
constexpr float incision = 0.085F;
/// The user's heights have their valleys already.
constexpr float surveyed_share = 0.1F;
/// No round cuts deeper than this many metres, or gorges would be as wide as a cell.
constexpr float deepest_cut = 260;
/// Silt and valley floors slope this much more steeply than the least that drains.
constexpr float floor_steepening = 0.6F;

/// Hollows this deep and wide stay closed where their rivers yield less than so much.
constexpr float closed_depth = 70;
constexpr int closed_vertices = 30;
constexpr float closed_yield = 0.09F;
/// Shallower hollows silt up, and so do those of a dry climate.
constexpr float least_lake_depth = 6;
constexpr float least_lake_yield = 0.12F;
/// At most so many of a hollow's vertices hold water.
constexpr std::size_t largest_lake = 160;
/// The wide hollows of a coarse survey are mostly gorges that it missed.
constexpr std::size_t largest_surveyed_lake = 16;

bool is_surveyed(const PlanetParams& params) {
    return params.elevation.value && !params.elevation.value->is_mask();
}

/// The deepest vertices of dry basins, and of the whole globe if it has no sea.
std::vector<int> find_sinks(const Globe& heights, const Globe& yield, Flooding flooding, float stature) {
    const auto lowest =
        static_cast<int>(std::ranges::min_element(heights.values()) - heights.values().begin());
    if (heights[lowest] > flooding.sea_level) flooding.sinks.push_back(lowest);
    const Drainage drainage = drain(heights, flooding);
    for (const Basin& basin : find_basins(heights, drainage, 0.25F * closed_depth * stature).first) {
        if (basin.depth > closed_depth * stature && basin.vertices >= closed_vertices &&
            yield[basin.bottom] < closed_yield)
            flooding.sinks.push_back(basin.bottom);
    }
    return flooding.sinks;
}

void incise(const Drainage& drainage, const Globe& flow, float strength, float deepest, float least_drop,
            Globe& heights) {
    for (const int vertex : drainage.order) {
        const int receiver = drainage.receiver_of(vertex);
        const float floor =
            (drainage.water[receiver] == relief::sea ? drainage.surface[receiver] : heights[receiver]) +
            least_drop;
        const float power = strength * std::sqrt(flow[vertex]);
        heights[vertex] -= std::min(std::max(heights[vertex] - floor, 0.0F) * power / (1 + power), deepest);
    }
}

/// Some hollows of wet lands, and the deepest part of those that are too large.
std::vector<std::uint8_t> choose_lakes(const PlanetParams& params, const Globe& heights, const Globe& yield,
                                       const Drainage& drainage, float stature) {
    const Random random = Random(params.seed).fork("great lakes");
    const auto [basins, basin_of] = find_basins(heights, drainage, least_lake_depth * stature);
    std::vector<std::vector<std::pair<float, int>>> floors(basins.size());
    for (const int vertex : drainage.order) {
        if (basin_of[vertex] >= 0) floors[basin_of[vertex]].emplace_back(heights[vertex], vertex);
    }
    const std::size_t largest = is_surveyed(params) ? largest_surveyed_lake : largest_lake;
    std::vector<std::uint8_t> holds_water(heights.size());
    for (std::size_t i = 0; i < basins.size(); ++i) {
        const Basin& basin = basins[i];
        const double chance = params.lakes * std::min(0.2 * std::sqrt(basin.vertices), 2.5);
        if (yield[basin.bottom] < least_lake_yield || random.uniform(basin.bottom) >= chance) continue;
        std::ranges::sort(floors[i]);
        floors[i].resize(std::min(floors[i].size(), largest));
        for (const auto& floor : floors[i]) holds_water[floor.second] = 1;
    }
    return holds_water;
}

BaseLand split_into_sheets(const Globe& heights, const Drainage& drainage, const Globe& flow, float cell) {
    // However small a lake, a channel must lead from it.
    const Globe counts =
        gather(drainage, tabulate(base_level, [&](int index) {
                   return drainage.water[index] == relief::lake ? float{relief::channel_nodes} : 1;
               }));
    BaseLand sheets;
    for (int sheet = 0; sheet < planet_sheets; ++sheet) {
        relief::Land land({0, 0, (1 << base_level) + 1, (1 << base_level) + 1}, relief::six);
        for_each_node(land.region, [&](std::int64_t x, std::int64_t z) {
            const int node = land.region.index(x, z);
            const int vertex = heights.index(owner_of(base_level, {sheet, x, z}));
            const bool is_dry = drainage.water[vertex] == relief::dry;
            const bool flows = drainage.receivers[vertex] != relief::nowhere;
            // Of a lake, only the way out matters to the next level.
            const bool is_channel =
                is_dry ? counts[vertex] >= relief::channel_nodes
                       : flows && drainage.water[drainage.receiver_of(vertex)] == relief::dry;
            land.surface[node] = drainage.surface[vertex];
            land.ground[node] = is_dry ? drainage.surface[vertex] : heights[vertex];
            land.water[node] = drainage.water[vertex];
            land.receiver[node] = drainage.receivers[vertex];
            land.role[node] = is_channel ? relief::channel : relief::hillside;
            land.area[node] = is_dry || is_channel ? flow[vertex] * cell * cell : 0;
            land.runoff[node] = is_dry ? std::min<float>(counts[vertex], relief::channel_nodes) : 1;
            land.firmness[node] = 1;
        });
        sheets.emplace_back(view_of(land, land.region));
    }
    return sheets;
}

}  // namespace

BaseLand carve_great_rivers(const PlanetParams& params, const Scale& scale, const relief::Level& level,
                            Globe heights, const Globe& yield, const Context& context) {
    const auto stature = static_cast<float>(scale.stature());

    const auto strength =
        static_cast<float>(params.erosion) * incision * (is_surveyed(params) ? surveyed_share : 1);
    Flooding flooding = {level.random, scale.sea_level(), floor_steepening * level.least_drop};
    flooding.sinks = find_sinks(heights, yield, flooding, stature);

    // Deserts were not always dry.
    const Globe past_rain =
        tabulate(base_level, [&](int index) { return 0.3F + 0.7F * std::min(yield[index], 2.0F); });
    const Globe uncut = heights;
    Drainage drainage = drain(heights, flooding);
    flooding.holds_water = choose_lakes(params, heights, yield, drainage, stature);
    for (int round = 0; round < rounds; ++round) {
        report_progress(context, "carving rivers", static_cast<double>(round) / rounds);
        Globe flow = gather(drainage, past_rain);
        // A lake drops its silt, and leaves its river nothing to cut with.
        for (const int vertex : drainage.order)
            flow[vertex] *=
                drainage.surface[vertex] > uncut[vertex] && flooding.holds_water[vertex] != 0 ? 0.0F : 1.0F;
        incise(drainage, flow, strength, deepest_cut * stature, flooding.least_drop, heights);
        drainage = drain(heights, flooding);
    }
    for (const int sink : flooding.sinks) heights[sink] -= least_lake_depth * stature;
    report_progress(context, "carving rivers", 1);
    return split_into_sheets(heights, drainage, gather(drainage, yield), level.cell);
}

}  // namespace tafoni::planet
