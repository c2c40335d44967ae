#pragma once

#include <tafoni/asset/heightfield.h>
#include <tafoni/core/input.h>
#include <tafoni/core/schema.h>

#include <algorithm>
#include <optional>

namespace tafoni {

/// A whole planet's heights in metres, equirectangular: north first, from longitude -180, with samples at the
/// centres of pixels.
struct WorldMap {
    Grid<float> heights;

    /// A map with no value beyond -1 or 1 says only where the land is: above 0.
    [[nodiscard]] bool is_mask() const {
        return std::all_of(heights.begin(), heights.end(),
                           [](float value) { return value >= -1 && value <= 1; });
    }
};

/// What a file of a world may leave unsaid.
struct WorldMapOptions {
    std::optional<Range> range;
    GridCoding coding;
    std::optional<int> sketch;

    static const Schema& schema() {
        static const Schema table = join(
            {{{
                 describe(&WorldMapOptions::range, {.name = "range",
                                                    .help = "Heights that an image's black and white stand "
                                                            "for; without it, an image is a land mask",
                                                    .unit = Unit::metres,
                                                    .limits = {-100000, 100000},
                                                    .flag = "input-range"}),
                 describe(&WorldMapOptions::sketch,
                          {.name = "sketch",
                           .help = "Shrink a rough land mask to so many pixels across, for natural coasts",
                           .limits = {4, 65536},
                           .flag = "sketch"}),
             }},
             section(&WorldMapOptions::coding, "")});
        return table;
    }
};

using WorldMapInput = Input<WorldMap, WorldMapOptions>;

}  // namespace tafoni
