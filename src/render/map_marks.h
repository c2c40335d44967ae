// The marks by which a place is read off a map: labelled coordinate ticks, grid crosses and a scale bar.
#pragma once

#include <tafoni/asset/layer.h>

namespace tafoni::render {

/// Draws the marks inside `picture`, which shows all of `map` at any resolution. A small picture is left
/// bare.
void draw_map_marks(Image& picture, const ReliefMap& map);

}  // namespace tafoni::render
