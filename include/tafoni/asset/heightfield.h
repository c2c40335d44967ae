// Heightmaps, and where they lie.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/grid_coding.h>
#include <tafoni/core/input.h>
#include <tafoni/core/params.h>

#include <glm/vec2.hpp>

#include <memory>
#include <optional>

namespace tafoni {

/// The transform from world X and Z to the coordinates of a map of the Earth. Opaque: readers of GIS files
/// create one, and writers of GIS files use it.
struct MapFrame;

/// Where a raster's samples lie in the world, in metres. X is east and Z is south.
struct Georeference {
    glm::dvec2 origin = {0, 0};  ///< X and Z of the north-west sample.
    double spacing = 1;          ///< The distance between samples.
    /// For the map of a whole planet: X is degrees east, and Z degrees south.
    bool in_degrees = false;
    std::shared_ptr<const MapFrame> map;  ///< Null if the raster is not tied to a map.
};

/// Heights in metres at the nodes of a square grid.
struct Heightfield {
    Grid<float> heights;
    Georeference place;
};

/// Options for a heightmap that does not state its cell size or range.
struct ElevationOptions {
    std::optional<double> cell;  ///< Metres between samples.
    std::optional<Range> range;  ///< The heights, in metres, of an image's black and white.
    GridCoding coding;
    std::optional<int> sketch;  ///< Shrinks a rough painting to this many samples across.

    static const Schema& schema();
};

using ElevationInput = Input<Heightfield, ElevationOptions>;

}  // namespace tafoni
