// Chooses a map's round coordinates and its scale bar, and finds their pixels.
#pragma once

#include <tafoni/asset/layer.h>

#include <string>
#include <vector>

namespace tafoni::render {

struct Tick {
    int pixel = 0;  ///< The column or row that holds the coordinate.
    std::string label;
};

struct ScaleBar {
    int pixels = 0;
    std::string label;
};

struct MapTicks {
    std::vector<Tick> columns;  ///< Of X, or of longitude.
    std::vector<Tick> rows;     ///< Of Z, or of latitude.
    ScaleBar scale_bar;
};

/// For a picture of all of `map`. The ticks leave room for labels whose digits are `digit_height` pixels
/// high.
MapTicks map_ticks(const ReliefMap& map, Extent<int> pixels, int digit_height);

}  // namespace tafoni::render
