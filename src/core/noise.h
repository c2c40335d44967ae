// Gradient noise in two dimensions.
#pragma once

#include <tafoni/core/random.h>

namespace tafoni {

/// Smooth noise in about [-1, 1] with features one unit across: gradient noise (Perlin, 1985), hashed from
/// 64-bit grid coordinates so that it never repeats.
double gradient_noise(const Random& random, double x, double z);

/// Gradient noise that tiles. `x` and `z` must lie between 0 and their periods.
double periodic_noise(const Random& random, double x, double z, std::int64_t period_x, std::int64_t period_z);

/// `octaves` of `gradient_noise`, each half the size and `gain` times the strength of the last, scaled to
/// about [-1, 1].
double fractal_noise(const Random& random, double x, double z, int octaves, double gain = 0.5);

}  // namespace tafoni
