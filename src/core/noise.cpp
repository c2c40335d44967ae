#include "core/noise.h"

#include "core/math.h"

#include <cmath>

namespace tafoni {
namespace {

/// Perlin noise. `bits_at(column, row)` gives 64 random bits for an integer grid point, whose two halves are
/// the gradient there.
template <class Bits>
double lattice_noise(double x, double z, const Bits& bits_at) {
    const double west = std::floor(x);
    const double north = std::floor(z);
    const double u = x - west;
    const double v = z - north;
    // The dot product of one cell corner's gradient with the offset from that corner. `east` and `south` are
    // 0 or 1. The factor 2^-30 scales the gradient's 32-bit components to [-2, 2).
    const auto corner_value = [&](int east, int south) {
        const std::uint64_t bits =
            bits_at(static_cast<std::int64_t>(west) + east, static_cast<std::int64_t>(north) + south);
        const double along_x = static_cast<std::int32_t>(bits);
        const double along_z = static_cast<std::int32_t>(bits >> 32);
        return (along_x * (u - east) + along_z * (v - south)) * 0x1p-30;
    };
    // Perlin's quintic interpolant.
    const auto fade = [](double t) { return t * t * t * (t * (t * 6 - 15) + 10); };
    return math::mix(math::mix(corner_value(0, 0), corner_value(1, 0), fade(u)),
                     math::mix(corner_value(0, 1), corner_value(1, 1), fade(u)), fade(v));
}

}  // namespace

double gradient_noise(const Random& random, double x, double z) {
    return lattice_noise(x, z,
                         [&](std::int64_t column, std::int64_t row) { return random.bits(column, row); });
}

double periodic_noise(const Random& random, double x, double z, std::int64_t period_x,
                      std::int64_t period_z) {
    return lattice_noise(x, z, [&](std::int64_t column, std::int64_t row) {
        return random.bits(column < period_x ? column : column - period_x,
                           row < period_z ? row : row - period_z);
    });
}

double fractal_noise(const Random& random, double x, double z, int octaves, double gain) {
    double sum = 0;
    double variance = 0;
    double amplitude = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        // An arbitrary rotation and offset keep each octave's lattice from lining up with the axes or with
        // the other octaves.
        const double rotated_x = 0.8 * x + 0.6 * z + 17.31;
        const double rotated_z = 0.8 * z - 0.6 * x + 41.73;
        sum += amplitude * gradient_noise(random, rotated_x, rotated_z);
        variance += amplitude * amplitude;
        amplitude *= gain;
        x = 2 * rotated_x;
        z = 2 * rotated_z;
    }
    return sum / std::sqrt(variance);
}

}  // namespace tafoni
