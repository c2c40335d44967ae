// Paints single stones, angular or rounded, into a canvas. Lengths are in pixels.
#pragma once

#include "fill/ground/stone_surface.h"

namespace tafoni::fill::ground {

/// The plane that an element lies on.
struct Seat {
    float height = 0;  ///< At the element's centre.
    glm::vec2 slope = {0, 0};
};

/// The plane that fits the canvas within `radius` of `centre`.
Seat seat_at(const Canvas& canvas, const glm::vec2& centre, float radius);

struct PaintedStone {
    Site site;       ///< Its radius is half the stone's length.
    glm::vec2 axis;  ///< The unit vector along that length.
    float breadth;   ///< The width over the length.
    float rise;      ///< The height of the top above the seat, over half the width.
    Seat seat;
    float ruggedness = 1;   ///< Scales the fine relief, and the raggedness of the outline.
    bool is_level = false;  ///< Whether its beds run along X.
    /// The chance that a shard's side ramps gently down to its seat, and so merges with its surroundings.
    float ramps = 0;
};

/// An angular stone: a convex polygon with bevelled sides, under a few tilted facets.
void paint_shard(Canvas& canvas, const StoneSurface& surface, const PaintedStone& stone, FloatStream& rng);

/// A rounded stone: a lopsided ellipsoid.
void paint_pebble(Canvas& canvas, const StoneSurface& surface, const PaintedStone& stone, FloatStream& rng);

}  // namespace tafoni::fill::ground
