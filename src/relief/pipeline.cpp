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

void drain_child(const Level& level, const Conditions& conditions, const Land& parent, Land& child) {
    inherit_water(level, parent, child);
    redraw_skeleton(level, parent, child);
    const std::vector<Pin> pins = inherit_pins(parent, child);
    const Holds holds(level, pins, child.region);

    Wishes wishes = first_wishes(level, child);
    erode(level, wishes.mobility, wishes.heights, child);
    lay_valley_floors(level, holds, wishes.heights, child);
    hold_outlets(child, wishes.heights);
    meet_pins(level, pins, wishes, child);
    settle_beds(wishes.heights, child);
    widen_rivers(level, holds, wishes.heights, child);
    raise_hillsides(level, std::move(wishes.heights), conditions.steepness ? &*conditions.steepness : nullptr,
                    child);

    route(level, child);
    post_guards(child);
    drown_mouths(level, conditions.spared, child);
    scour_lakes(level, conditions.spared, child);
}

}  // namespace tafoni::relief
