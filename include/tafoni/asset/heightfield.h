#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/grid_coding.h>
#include <tafoni/core/input.h>
#include <tafoni/core/schema.h>

#include <glm/vec2.hpp>

#include <memory>
#include <optional>

namespace tafoni {

/// What ties the world's plane to a map of the Earth. Readers make one, and writers for a GIS heed it.
struct MapFrame;

/// Where a raster's samples lie in the world, in metres. X is east and Z is south.
struct Georeference {
    glm::dvec2 origin = {0, 0};  ///< X and Z of the north-west sample.
    double spacing = 1;
    /// For the map of a whole planet: X is degrees east, and Z degrees south.
    bool in_degrees = false;
    std::shared_ptr<const MapFrame> map;
};

/// Heights in metres at the nodes of a square lattice.
struct Heightfield {
    Grid<float> heights;
    Georeference place;
};

/// What an elevation file may leave unsaid.
struct ElevationOptions {
    std::optional<double> cell;
    std::optional<Range> range;
    GridCoding coding;
    std::optional<int> sketch;

    static const Schema& schema() {
        static const Schema table = join(
            {{{
                 describe(&ElevationOptions::cell,
                          {.name = "cell",
                           .help = "Spacing of the input grid, where the file has none",
                           .unit = Unit::metres,
                           .limits = {0.01, 100000},
                           .flag = "cell"}),
                 describe(&ElevationOptions::range,
                          {.name = "range",
                           .help = "Heights that an image's black and white stand for",
                           .unit = Unit::metres,
                           .limits = {-100000, 100000},
                           .flag = "input-range"}),
                 describe(&ElevationOptions::sketch,
                          {.name = "sketch",
                           .help = "Shrink a rough painting to so many samples across; the rest is invented",
                           .limits = {2, 65537},
                           .flag = "sketch"}),
             }},
             section(&ElevationOptions::coding, "")});
        return table;
    }
};

using ElevationInput = Input<Heightfield, ElevationOptions>;

}  // namespace tafoni
