// Gives rivers smooth bends, by placing their control points: where each passes through a node of
// the level above when the grid's resolution is doubled.
//
// A point cannot leave its cell. Averaging with its neighbours pulls a river taut round such points, into
// elbows. This filter evens out the curvature instead, as in a bent rod. While a river is much narrower than
// a cell, its points also wander at random.
#pragma once

#include "relief/control_points.h"

namespace tafoni::relief {

/// How many nodes of `parent` are read around a point.
inline constexpr int bend_margin = 8;

/// Bends are too small to matter at a spacing above 200 m.
inline bool has_bends(const LevelParams& level) {
    return level.meanders > 0 && level.cell <= 200;
}

/// Moves the points of rivers. Those of dry channels, and of samples of the user's DEM, stay.
void bend_rivers(const LevelParams& level, const LandGrid& parent, ControlPoints& points);

}  // namespace tafoni::relief
