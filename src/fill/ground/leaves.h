// Paints single fallen leaves into a canvas. Lengths are in pixels.
#pragma once

#include "fill/ground/plot.h"

namespace tafoni::fill::ground {

struct FallenLeaf {
    Site site;  ///< Its radius is half the leaf's length.
    float height;
    float decay;  ///< From 0 for a whole leaf to 1 for one full of holes.
};

/// An oval or lobed leaf, curled and veined. `blotches` is tiling noise that stains and tears it.
void paint_leaf(Canvas& canvas, const Grid<float>& blotches, const FallenLeaf& leaf, FloatStream& rng);

}  // namespace tafoni::fill::ground
