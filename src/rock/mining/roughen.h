// Displaces a cap (the triangulated face that closes a planar cut through a solid) with fractal noise,
// without making the solid intersect itself. Coordinates are in the cap's frame, where the cut is Z = 0.
#pragma once

#include <tafoni/core/random.h>

#include "rock/mining/cap.h"

namespace tafoni::rock {

/// The farthest that `roughen` moves a point. `unevenness` goes from 0 for flat to 1 for the roughest.
double max_displacement(const FractureCap& cap, double unevenness);

/// Moves the cap's interior points off its plane, but never so that the cap intersects one of the `walls`,
/// which are the solid's other faces.
void roughen(FractureCap& cap, double unevenness, std::span<const Face> walls, const Random& random);

}  // namespace tafoni::rock
