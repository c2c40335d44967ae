#include "relief/pipeline.h"

#include "relief/beds.h"
#include "relief/erode.h"
#include "relief/hillsides.h"
#include "relief/lakes.h"
#include "relief/pins.h"
#include "relief/route.h"
#include "relief/shores.h"
#include "relief/skeleton.h"
#include "relief/valleys.h"

#include <algorithm>

namespace tafoni::relief {
namespace {

using Charts = std::span<const Chart>;

/// Runs `stage(chart, passes)`. Where there are seams it goes a pass at a time, and after each, mends what
/// `field_of(chart)` returns.
template <class Stage, class FieldOf>
void in_step(Charts charts, int passes, const Stage& stage, const FieldOf& field_of) {
    if (charts.size() == 1) return stage(0, Passes{0, passes});
    for (int pass = 0; pass < passes; ++pass) {
        for (std::size_t i = 0; i < charts.size(); ++i) stage(i, Passes{pass, 1});
        mend(charts, field_of);
    }
}

auto surfaces_of(Charts charts) {
    return [charts](std::size_t i) -> Field<float>& { return charts[i].child.surface; };
}

const Field<float>* if_any(const std::optional<Field<float>>& field) {
    return field ? &*field : nullptr;
}

/// Erodes the land and settles its channels. Returns the heights that its hillsides wish for.
std::vector<Field<float>> shape_valleys(Charts charts) {
    std::vector<Field<float>> wished;
    std::vector<Holds> holds;
    for (const auto& [level, conditions, parent, child, ghosts] : charts) {
        const std::vector<Pin> pins = inherit_pins(parent, child);
        holds.emplace_back(level, pins, child.region);
        Wishes wishes = first_wishes(level, child);
        erode(level, wishes.mobility, wishes.heights, child);
        lay_valley_floors(level, holds.back(), wishes.heights, child);
        hold_outlets(child, wishes.heights);
        meet_pins(level, pins, wishes, child);
        wished.push_back(std::move(wishes.heights));
    }
    in_step(
        charts, bed_passes,
        [&](std::size_t i, Passes passes) { settle_beds(wished[i], charts[i].child, passes); },
        surfaces_of(charts));
    for (std::size_t i = 0; i < charts.size(); ++i)
        widen_rivers(charts[i].level, holds[i], wished[i], charts[i].child);
    mend_land(charts);
    return wished;
}

void hang_hillsides(Charts charts, std::vector<Field<float>> wished) {
    std::vector<Hillsides> hillsides;
    hillsides.reserve(charts.size());
    for (std::size_t i = 0; i < charts.size(); ++i)
        hillsides.push_back(lift_hillsides(charts[i].level, std::move(wished[i]),
                                           if_any(charts[i].conditions.steepness), charts[i].child));
    in_step(
        charts, hillside_passes(charts[0].child.neighbourhood),
        [&](std::size_t i, Passes passes) { lower_hillsides(hillsides[i], passes.count, charts[i].child); },
        surfaces_of(charts));
    for (std::size_t i = 0; i < charts.size(); ++i)
        ground_hillsides(std::move(hillsides[i]), charts[i].child);
}

void route_rain(Charts charts) {
    std::vector<Rain> rain;
    for (const Chart& chart : charts) rain.push_back(choose_receivers(chart.level, chart.child));
    mend_land(charts);
    in_step(
        charts, rain_passes,
        [&](std::size_t i, Passes passes) { pass_rain_on(charts[i].child, passes.count, rain[i]); },
        [&](std::size_t i) -> Field<std::uint8_t>& { return rain[i].gathered; });
    for (std::size_t i = 0; i < charts.size(); ++i)
        found_channels(charts[i].level, rain[i], if_any(charts[i].conditions.yield), charts[i].child);
}

}  // namespace

Region with_apron(const Level& level, const Neighbourhood& neighbourhood, const Region& region) {
    const int skeleton = 1;
    const int wishes =
        std::max(erosion_reach(level), floor_reach) + (level.pin_spacing > 0 ? pin_radius - 1 : 0);
    const int banks = 2;
    const int mouths = level.inlet_chance > 0 ? drowning_reach : 0;
    const Region whole_plots = level.lake_chance > 0 ? region.aligned(lake_plot) : region;
    return whole_plots.grown(skeleton + wishes + bed_passes + river_reach + banks +
                             hillside_passes(neighbourhood) + routing_reach + mouths);
}

Region parents_of(const Region& children) {
    return children.halved().grown(skeleton_margin);
}

int seam_width(const Level& level) {
    return std::max(erosion_reach(level), floor_reach) + 1;
}

void drain_child(const Level& level, const Conditions& conditions, const Land& parent, Land& child) {
    const Chart chart = {level, conditions, parent, child};
    drain_charts({&chart, 1});
}

void drain_charts(std::span<const Chart> charts) {
    for (const Chart& chart : charts) {
        inherit_water(chart.level, chart.parent, chart.child);
        redraw_skeleton(chart.level, chart.parent, chart.child, chart.conditions.own);
    }
    mend_land(charts);
    hang_hillsides(charts, shape_valleys(charts));
    route_rain(charts);
    for (const Chart& chart : charts) {
        post_guards(chart.child);
        drown_mouths(chart.level, chart.conditions, chart.child);
        scour_lakes(chart.level, chart.conditions.spared, chart.child);
    }
}

}  // namespace tafoni::relief
