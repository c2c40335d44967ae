// Tiling noise and blur for whole images. Both expand a coarse lattice by a cubic B-spline, one axis at a
// time, which is many times faster than evaluating `TilingNoise` at each pixel.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/core/random.h>

#include <glm/vec2.hpp>

namespace tafoni::fill::ground {

/// Fractal value noise, with a standard deviation of about 1. The first octave's lattice cells are `cell`
/// pixels wide and high. Each later octave has about half that, and `gain` times the amplitude. Octaves finer
/// than a pixel are left out.
Grid<float> noise_map(const glm::ivec2& size, const Random& random, glm::vec2 cell, int octaves, float gain);

/// Close to a Gaussian blur whose standard deviation is 0.8 `cell` pixels.
Grid<float> blurred(const Grid<float>& map, float cell);

/// Subtracts the blur, which leaves only features smaller than a few cells.
Grid<float> high_passed(Grid<float> map, float cell);

}  // namespace tafoni::fill::ground
