// One level of eroded land from the level above. If the parent is drained, so is the child. Every stage looks
// a bounded distance, so any region can be made alone, given an apron.
#pragma once

#include "relief/seams.h"

#include <span>

namespace tafoni::relief {

/// What `drain_child` must be given to get `region` right. It is wrong near its edges.
Region with_apron(const Level& level, const Neighbourhood& neighbourhood, const Region& region);

/// The parents that it reads.
Region parents_of(const Region& children);

/// Completes `child`, whose ground, runoff and firmness have been interpolated from `parent`.
void drain_child(const Level& level, const Conditions& conditions, const Land& parent, Land& child);

/// The same for land that is in several charts, which drains across their seams as if there were none.
void drain_charts(std::span<const Chart> charts);

/// How far a chart must reach beyond the nodes that it owns.
int seam_width(const Level& level);

}  // namespace tafoni::relief
