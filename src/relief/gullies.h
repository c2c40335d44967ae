// Cuts gullies into hillsides, and raises ribs on rock. Each is a stroke along a fall line of the level
// above. Fall lines run into the gullies of coarser levels, so gullies branch.
#pragma once

#include "relief/strokes.h"

namespace tafoni::relief {

void draw_gullies(const GroundStyle& style, const FallLines& fall_lines, StrokeCanvas& canvas);

}  // namespace tafoni::relief
