#include "relief/pipeline.h"

#include "core/widest_vector.h"
#include "relief/beds.h"
#include "relief/bends.h"
#include "relief/drainage_network.h"
#include "relief/erode.h"
#include "relief/glaciers.h"
#include "relief/hillslopes.h"
#include "relief/lakes.h"
#include "relief/meanders.h"
#include "relief/pins.h"
#include "relief/river_beds.h"
#include "relief/route.h"
#include "relief/shores.h"
#include "relief/tectonics.h"
#include "relief/valleys.h"

#include <algorithm>
#include <cassert>

namespace tafoni::relief {
namespace {

using LandCharts = std::span<const LandChart>;

/// Runs `stage(chart, passes)` on every chart. Where there are seams it runs one pass at a time, and after
/// each, syncs the ghost nodes of the array that `field_of(chart)` returns.
template <class Stage, class FieldOf>
void run_in_lockstep(LandCharts charts, int passes, const Stage& stage, const FieldOf& field_of) {
    if (charts.size() == 1) return stage(0, PassRange{0, passes});
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t i = 0; i < charts.size(); ++i) stage(i, PassRange{pass, 1});
        sync_ghosts(charts, field_of);
    }
}

auto surfaces_of(LandCharts charts) {
    return [charts](std::size_t i) -> NodeField<float>& { return charts[i].child.surface; };
}

const NodeField<float>* pointer_or_null(const std::optional<NodeField<float>>& field) {
    return field ? &*field : nullptr;
}

/// Erodes the land and settles its channels. Returns the target heights of each chart's hillslopes.
std::vector<NodeField<float>> shape_valleys(LandCharts charts) {
    std::vector<NodeField<float>> targets;
    std::vector<PinWeights> pin_weights;
    for (const auto& [level, conditions, parent, child, ghosts] : charts) {
        // Pins are the samples of the user's DEM, whose heights must not change.
        const std::vector<Pin> pins = inherit_pins(parent, child);
        pin_weights.emplace_back(level, pins, child.region);
        TargetHeights wanted = initial_targets(level, child);
        erode(level, wanted.mobility, wanted.heights, child);
        carve_troughs(level, wanted.heights, child);
        cut_ravines(level, wanted.heights, child);
        lay_valley_floors(level, pin_weights.back(), wanted.heights, child);
        ease_banks(level, pin_weights.back(), wanted.heights, child);
        hold_outlets(child, wanted.heights);
        fit_to_pins(level, pins, wanted, child);
        targets.push_back(std::move(wanted.heights));
    }
    const int aggradation_passes = charts[0].level.aggradation_passes;
    run_in_lockstep(
        charts, bed_passes(charts[0].level),
        [&](std::size_t i, PassRange passes) {
            settle_beds(targets[i], charts[i].child, {passes.first - aggradation_passes, passes.count});
        },
        surfaces_of(charts));
    for (std::size_t i = 0; i < charts.size(); ++i)
        widen_rivers(charts[i].level, pin_weights[i], targets[i], charts[i].child);
    sync_land_ghosts(charts);
    return targets;
}

/// Brings the hillslopes as near to `targets` as still lets them drain into the network.
void drain_hillslopes(LandCharts charts, std::vector<NodeField<float>> targets) {
    std::vector<Hillslopes> hillslopes;
    hillslopes.reserve(charts.size());
    for (std::size_t i = 0; i < charts.size(); ++i)
        hillslopes.push_back(lift_hillslopes(charts[i].level, std::move(targets[i]),
                                             pointer_or_null(charts[i].conditions.steepness),
                                             charts[i].child));
    run_in_lockstep(
        charts, hillslope_passes(charts[0].child.neighbourhood),
        [&](std::size_t i, PassRange passes) {
            lower_hillslopes(hillslopes[i], passes.count, charts[i].child);
        },
        surfaces_of(charts));
    for (std::size_t i = 0; i < charts.size(); ++i)
        finish_hillslopes(std::move(hillslopes[i]), charts[i].child);
}

/// Gives the hillslopes their receivers (downstream neighbours) and drainage areas, and starts new channels.
void route_flow(LandCharts charts) {
    std::vector<FlowCounts> flow;
    for (const LandChart& chart : charts) flow.push_back(choose_receivers(chart.level, chart.child));
    sync_land_ghosts(charts);
    run_in_lockstep(
        charts, accumulation_passes,
        [&](std::size_t i, PassRange passes) { accumulate_flow(charts[i].child, passes.count, flow[i]); },
        [&](std::size_t i) -> NodeField<std::uint8_t>& { return flow[i].accumulated; });
    for (std::size_t i = 0; i < charts.size(); ++i)
        start_channels(charts[i].level, flow[i], pointer_or_null(charts[i].conditions.yield),
                       charts[i].child);
}

/// The sum of the distances, in nodes, that the stages read.
int apron_width(const LevelParams& level, const Neighbourhood& neighbourhood) {
    const int network_radius = 1;
    const int valley_radius =
        std::max(erosion_radius(level), valley_floor_radius) + (level.pin_spacing > 0 ? pin_radius - 1 : 0);
    const int bank_radius = 2;
    const int mouth_radius = level.inlet_probability > 0 ? drowning_radius : 0;
    const int canyon_radius = level.plateau_lift > 0 ? canyon_steps : 0;
    return network_radius + valley_radius + bed_passes(level) + river_radius + bank_radius +
           hillslope_passes(neighbourhood) + (level.routes_flow ? routing_radius : 0) + mouth_radius +
           canyon_radius;
}

/// Whether every dry node of `part` has a receiver that is no higher than itself. A wide river is exempt: on
/// rare occasions a tributary ends a few centimetres below it.
[[maybe_unused]] bool flows_downhill(const LandGrid& land, const Region& part) {
    bool flows = true;
    for_each_node(part, [&](std::int64_t x, std::int64_t z) {
        const int node = land.region.index(x, z);
        if (land.water[node] != dry) return;
        const int next = land.receiver_of(node);
        flows &= next != node && (land.surface[next] <= land.surface[node] || land.water[next] == river);
    });
    return flows;
}

/// The pipeline's guarantee: the child drains, outside its apron, if the parent does. A chart with ghost
/// nodes is exempt, since its valid part depends on the other charts.
[[maybe_unused]] bool preserves_drainage(const LandChart& chart) {
    if (!chart.ghosts.empty()) return true;
    const Region& children = chart.child.region;
    return flows_downhill(chart.child,
                          children.grown(-apron_width(chart.level, chart.child.neighbourhood))) ||
           !flows_downhill(chart.parent, parents_of(chart.level, children).grown(-1));
}

}  // namespace

Region with_apron(const LevelParams& level, const Neighbourhood& neighbourhood, const Region& region) {
    // Lakes and meanders are placed in aligned squares (plots), each of which must be computed whole.
    Region whole_plots = level.lake_probability > 0 ? region.aligned(lake_plot_size) : region;
    if (has_meanders(level)) whole_plots = whole_plots.aligned(meander_plot_size);
    Region padded = whole_plots.grown(apron_width(level, neighbourhood));
    // Rows of whole vectors keep the stencils' loads from above and below within a cache line.
    padded.width = in_whole_vectors(padded.width);
    return padded;
}

Region parents_of(const LevelParams& level, const Region& children) {
    return children.halved().grown(
        std::max({network_margin, level.sculpting_margin, has_bends(level) ? bend_margin : 0}));
}

bool flow_changes_heights(const LevelParams& level) {
    return level.plateau_lift > 0 || level.inlet_probability > 0 || level.lake_probability > 0 ||
           has_meanders(level) || level.subsidence > 0;
}

int seam_width(const LevelParams& level) {
    return std::max({erosion_radius(level), valley_floor_radius, bar_radius}) + 1;
}

void drain_child(const LevelParams& level, const LocalConditions& conditions, const LandGrid& parent,
                 LandGrid& child) {
    const LandChart chart = {level, conditions, parent, child};
    erode_charts({&chart, 1});
}

void erode_charts(std::span<const LandChart> charts) {
    assert(!charts.empty());
    // First carry the parent's water and channels over to the child. Then shape the valleys around them, make
    // the slopes drain into them, route the new flow, and finally add inlets, lakes and meanders.
    for (const LandChart& chart : charts) {
        assert(overlap(chart.parent.region, parents_of(chart.level, chart.child.region)) ==
               parents_of(chart.level, chart.child.region));
        inherit_water(chart.level, chart.parent, chart.child);
        refine_network(chart.level, chart.parent, chart.child, chart.conditions.owned);
    }
    sync_land_ghosts(charts);
    drain_hillslopes(charts, shape_valleys(charts));
    if (!charts[0].level.routes_flow) return;
    route_flow(charts);
    for (const LandChart& chart : charts) {
        mark_pin_drains(chart.child);
        lift_plateau(chart.level, chart.child);
        drown_mouths(chart.level, chart.conditions, chart.child);
        scour_lakes(chart.level, chart.conditions.lake_free, chart.child);
        loop_rivers(chart.level, chart.conditions, chart.child);
        subside(chart.level, chart.child);
        assert(preserves_drainage(chart));
    }
}

}  // namespace tafoni::relief
