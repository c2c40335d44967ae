// Finds the channels whose valley floor or water is the right width for one level of terrain to carve.
#pragma once

#include <tafoni/core/bounds.h>

#include "relief/find_nodes.h"
#include "relief/level_params.h"

namespace tafoni::relief {

/// Calls `visit(node, half_width)` for each channel node whose half-width in cells (node spacings) is within
/// `cells`, where
///   half_width = width_coefficient * (RiverSizes::growth(area) - min_growth) / level.cell.
template <class Visit>
void for_each_channel(const LevelParams& level, const LandGrid& land, float width_coefficient,
                      float min_growth, Range cells, const Visit& visit) {
    if (width_coefficient <= 0) return;
    const auto area_at = [&](double half_width) {
        return RiverSizes::area_at(min_growth + half_width * level.cell / width_coefficient);
    };
    for (const int node : find_channels(land, area_at(cells.low), area_at(cells.high))) {
        visit(node, width_coefficient * (RiverSizes::growth(land.area[node]) - min_growth) / level.cell);
    }
}

}  // namespace tafoni::relief
