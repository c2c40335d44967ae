// Passes over a whole plot, which finishes apply after their elements. Widths are in the plot's units.
#pragma once

#include "fill/ground/plot.h"

namespace tafoni::fill::ground {

/// Each texel's height above its surroundings within about `width`, in units.
Grid<float> prominence(const Plot& plot, float width);

/// Darkens hollows about `width` wide, where dirt and damp gather, by up to `strength` at `depth`. Ridges get
/// a little lighter.
void darken_hollows(Plot& plot, float width, float depth, float strength);

/// Scales the relief so that it is equally rugged everywhere, over distances of `width`. Rugged patches hold
/// more shadow, so they would show in each repeat of a tile even under an even albedo.
void even_ruggedness(Plot& plot, float width);

/// High-passes the albedo and the heights, and centres the heights on 0. Broad patches are what the eye finds
/// again in each repeat of a tile.
void even_out(Plot& plot, float color_width, float height_width);

}  // namespace tafoni::fill::ground
