// Runs the stages that make one *level* of eroded terrain, the *child*, from the *parent* level, whose grid
// has twice the spacing. If water runs from every parent node to a lake or the sea without rising, the same
// holds in the child. Every stage reads a bounded distance, so any region can be made alone, given an
// *apron*: a border of extra nodes whose results are discarded.
#pragma once

#include "relief/seams.h"

#include <span>

namespace tafoni::relief {

/// `region` with its apron: the nodes that `drain_child` must be given to get `region` right.
Region with_apron(const LevelParams& level, const Neighbourhood& neighbourhood, const Region& region);

/// The parent nodes that `upsample_land` and `drain_child` read to make `children`.
Region parents_of(const LevelParams& level, const Region& children);

/// Whether any stage follows the routing of flow at this level. If so, `level.routes_flow` must be true.
bool flow_changes_heights(const LevelParams& level);

/// Completes `child`, whose ground, runoff and firmness have been interpolated from `parent`.
void drain_child(const LevelParams& level, const LocalConditions& conditions, const LandGrid& parent,
                 LandGrid& child);

/// The same for a surface that is covered by several overlapping grids (*charts*), as a planet is. Water
/// drains across the seams between them as if there were none.
void erode_charts(std::span<const LandChart> charts);

/// How many rows of *ghost nodes* (copies of other charts' nodes) a chart needs around its own.
int seam_width(const LevelParams& level);

}  // namespace tafoni::relief
