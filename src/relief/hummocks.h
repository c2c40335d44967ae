// The small slips and mounds of soil: short, curved strokes that lie mostly across the slope.
#pragma once

#include "relief/strokes.h"

namespace tafoni::relief {

/// How many nodes of the level above are read around the level.
inline constexpr int hummock_margin = 8;

void draw_hummocks(const GroundStyle& style, const FallLines& fall_lines, StrokeCanvas& canvas);

}  // namespace tafoni::relief
