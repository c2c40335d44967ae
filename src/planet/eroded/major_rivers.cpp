// Valleys are cut by the implicit stream-power scheme of Braun and Willett (2013). A vertex's *receiver* is
// the neighbour that it drains to, and its *donors* are those that drain to it.
#include "planet/eroded/major_rivers.h"

#include "core/work.h"
#include "planet/eroded/drainage.h"
#include "planet/fractal.h"

#include <cassert>
#include <cmath>

namespace tafoni::planet {
namespace {

constexpr int incision_iterations = 3;
/// In one iteration, a river that drains one vertex's rain loses about this fraction of its drop.
constexpr float incision_rate = 0.085F;
/// Scales the incision of a DEM (the user's elevation map), which has its valleys already.
constexpr float dem_incision_scale = 0.1F;
/// No iteration cuts deeper than this many metres, or gorges would be as wide as a cell.
constexpr float max_incision = 260;
/// The slope of sediment fills and valley floors, relative to the level's minimum slope.
constexpr float floor_slope_scale = 0.6F;

/// A depression stays a closed basin, with no outlet, if it is this deep in metres, has this many vertices,
/// and has less runoff than this.
constexpr float min_closed_depth = 70;
constexpr int min_closed_vertices = 30;
constexpr float max_closed_runoff = 0.09F;
/// A depression holds a lake only if it is this deep in metres and has this much runoff. Others fill with
/// sediment.
constexpr float min_lake_depth = 6;
constexpr float min_lake_runoff = 0.12F;
/// At most this many of a depression's vertices hold water.
constexpr std::size_t max_lake_vertices = 160;
/// The limit for a DEM. The wide depressions of a coarse DEM are mostly gorges that it missed.
constexpr std::size_t max_dem_lake_vertices = 16;

bool has_dem(const PlanetParams& params) {
    return params.elevation.value && !params.elevation.value->is_mask();
}

/// The deepest vertices of arid closed basins, and the lowest of the whole sphere if it has no sea.
std::vector<int> find_sinks(const SphereGrid& heights, const SphereGrid& runoff, PriorityFloodParams flooding,
                            float height_scale) {
    const auto lowest =
        static_cast<int>(std::ranges::min_element(heights.values()) - heights.values().begin());
    if (heights[lowest] > flooding.sea_level) flooding.sinks.push_back(lowest);
    const SphereDrainage drainage = priority_flood(heights, flooding);
    for (const Depression& depression :
         find_depressions(heights, drainage, 0.25F * min_closed_depth * height_scale).first) {
        if (depression.depth > min_closed_depth * height_scale &&
            depression.vertices >= min_closed_vertices && runoff[depression.bottom] < max_closed_runoff)
            flooding.sinks.push_back(depression.bottom);
    }
    return flooding.sinks;
}

/// One implicit stream-power step, which lowers each vertex towards its receiver:
///   height -= (height - floor) * power / (1 + power), where power = strength * sqrt(flow)
/// `floor` is `min_drop` above the receiver, which has been lowered already.
void incise(const SphereDrainage& drainage, const SphereGrid& flow, float strength, float max_depth,
            float min_drop, SphereGrid& heights) {
    for (const int vertex : drainage.order) {
        const int receiver = drainage.receiver_of(vertex);
        const float floor =
            (drainage.water[receiver] == relief::sea ? drainage.surface[receiver] : heights[receiver]) +
            min_drop;
        const float power = strength * std::sqrt(flow[vertex]);
        heights[vertex] -= std::min(std::max(heights[vertex] - floor, 0.0F) * power / (1 + power), max_depth);
    }
}

/// Marks the vertices that hold lakes: a random choice of the depressions in wet climates, and only the
/// deepest part of those that are too large.
std::vector<std::uint8_t> choose_lakes(const PlanetParams& params, const SphereGrid& heights,
                                       const SphereGrid& runoff, const SphereDrainage& drainage,
                                       float height_scale) {
    const Random random = Random(params.seed).fork("great lakes");
    const auto [depressions, depression_of] =
        find_depressions(heights, drainage, min_lake_depth * height_scale);
    // The height and index of each depression's vertices.
    std::vector<std::vector<std::pair<float, int>>> depression_vertices(depressions.size());
    for (const int vertex : drainage.order) {
        if (depression_of[vertex] >= 0)
            depression_vertices[depression_of[vertex]].emplace_back(heights[vertex], vertex);
    }
    const std::size_t max_vertices = has_dem(params) ? max_dem_lake_vertices : max_lake_vertices;
    std::vector<std::uint8_t> holds_water(heights.size());
    for (std::size_t i = 0; i < depressions.size(); ++i) {
        const Depression& depression = depressions[i];
        const double probability = params.lakes * std::min(0.2 * std::sqrt(depression.vertices), 2.5);
        if (runoff[depression.bottom] < min_lake_runoff || random.uniform(depression.bottom) >= probability)
            continue;
        std::ranges::sort(depression_vertices[i]);
        depression_vertices[i].resize(std::min(depression_vertices[i].size(), max_vertices));
        for (const auto& floor : depression_vertices[i]) holds_water[floor.second] = 1;
    }
    return holds_water;
}

/// Converts the sphere's drainage into the form that finer levels are refined from.
BaseSheets split_into_sheets(const SphereGrid& heights, const SphereDrainage& drainage,
                             const SphereGrid& flow, float cell) {
    // A vertex becomes a river channel once `channel_nodes` vertices drain through it. Each lake vertex
    // counts as that many, so that even the smallest lake has a channel leaving it.
    const SphereGrid upstream_nodes =
        accumulate_flow(drainage, tabulate(base_level, [&](int index) {
                            return drainage.water[index] == relief::lake ? float{relief::channel_nodes} : 1;
                        }));
    BaseSheets sheets;
    for (int sheet = 0; sheet < planet_sheets; ++sheet) {
        relief::LandGrid land({0, 0, (1 << base_level) + 1, (1 << base_level) + 1}, relief::six_neighbours);
        for_each_node(land.region, [&](std::int64_t x, std::int64_t z) {
            const int node = land.region.index(x, z);
            const int vertex = heights.index(owner_of(base_level, {sheet, x, z}));
            const bool is_dry = drainage.water[vertex] == relief::dry;
            const bool has_receiver = drainage.receivers[vertex] != relief::nowhere;
            // Within a lake, only the vertex that spills onto dry land is a channel.
            const bool is_channel =
                is_dry ? upstream_nodes[vertex] >= relief::channel_nodes
                       : has_receiver && drainage.water[drainage.receiver_of(vertex)] == relief::dry;
            land.surface[node] = drainage.surface[vertex];
            land.ground[node] = is_dry ? drainage.surface[vertex] : heights[vertex];
            land.water[node] = drainage.water[vertex];
            land.receiver[node] = drainage.receivers[vertex];
            land.role[node] = is_channel ? relief::channel : relief::hillslope;
            land.area[node] = is_dry || is_channel ? flow[vertex] * cell * cell : 0;
            land.runoff[node] = is_dry ? std::min<float>(upstream_nodes[vertex], relief::channel_nodes) : 1;
            land.firmness[node] = 1;
        });
        sheets.emplace_back(view_of(land, land.region));
    }
    return sheets;
}

}  // namespace

BaseSheets carve_major_rivers(const PlanetParams& params, const PlanetScale& scale,
                              const relief::LevelParams& level, SphereGrid heights, const SphereGrid& runoff,
                              const Context& context) {
    assert(heights.level() == base_level && runoff.level() == base_level);
    const auto height_scale = static_cast<float>(scale.height_scale());

    const auto strength = static_cast<float>(params.erosion) * incision_rate *
                          (has_dem(params) && params.guide == 0 ? dem_incision_scale : 1);
    PriorityFloodParams flooding = {level.random, scale.sea_level(), floor_slope_scale * level.min_drop};
    flooding.sinks = find_sinks(heights, runoff, flooding, height_scale);

    // Deserts were not always dry, so valleys are cut with more rain than falls on them today.
    const SphereGrid incision_rain =
        tabulate(base_level, [&](int index) { return 0.3F + 0.7F * std::min(runoff[index], 2.0F); });
    const SphereGrid heights_before_incision = heights;
    SphereDrainage drainage = priority_flood(heights, flooding);
    flooding.holds_water = choose_lakes(params, heights, runoff, drainage, height_scale);
    for (int iteration = 0; iteration < incision_iterations; ++iteration) {
        report_progress(context, "carving rivers", static_cast<double>(iteration) / incision_iterations);
        SphereGrid flow = accumulate_flow(drainage, incision_rain);
        // A lake traps sediment, and leaves its river nothing to cut with.
        for (const int vertex : drainage.order)
            flow[vertex] *= drainage.surface[vertex] > heights_before_incision[vertex] &&
                                    flooding.holds_water[vertex] != 0
                                ? 0.0F
                                : 1.0F;
        incise(drainage, flow, strength, max_incision * height_scale, flooding.min_drop, heights);
        drainage = priority_flood(heights, flooding);
    }
    for (const int sink : flooding.sinks) heights[sink] -= min_lake_depth * height_scale;
    report_progress(context, "carving rivers", 1);
    return split_into_sheets(heights, drainage, accumulate_flow(drainage, runoff), level.cell);
}

}  // namespace tafoni::planet
