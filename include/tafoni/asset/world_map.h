// A user's heightmap of a whole planet.
#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/core/input.h>
#include <tafoni/core/params.h>

#include <algorithm>
#include <optional>

namespace tafoni {

/// A whole planet's heights in metres, equirectangular: north first, from longitude -180, with samples at the
/// centres of pixels.
struct WorldMap {
    Grid<float> heights;

    /// Whether the map is only a land mask: all values lie in -1..1, and those above 0 are land.
    [[nodiscard]] bool is_mask() const {
        return std::all_of(heights.begin(), heights.end(),
                           [](float value) { return value >= -1 && value <= 1; });
    }
};

/// Options for a world map that does not state its range or encoding.
struct WorldMapOptions {
    std::optional<Range> range;  ///< Metres at an image's black and white. If unset, an image is a land mask.
    GridCoding coding;
    std::optional<int> sketch;  ///< Shrinks a rough land mask to this many pixels across.

    static const Schema& schema();
};

using WorldMapInput = Input<WorldMap, WorldMapOptions>;

}  // namespace tafoni
