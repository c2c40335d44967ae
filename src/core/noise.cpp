#include "core/noise.h"

#include "core/math.h"

#include <cmath>

namespace tafoni {
namespace {

/// `bits_at` gives the random bits of a node of the lattice.
template <class Bits>
double lattice_noise(double x, double z, const Bits& bits_at) {
    const double west = std::floor(x);
    const double north = std::floor(z);
    const double u = x - west;
    const double v = z - north;
    const auto ramp = [&](int east, int south) {
        const std::uint64_t bits =
            bits_at(static_cast<std::int64_t>(west) + east, static_cast<std::int64_t>(north) + south);
        const double along_x = static_cast<std::int32_t>(bits);
        const double along_z = static_cast<std::int32_t>(bits >> 32);
        return (along_x * (u - east) + along_z * (v - south)) * 0x1p-30;
    };
    const auto fade = [](double t) { return t * t * t * (t * (t * 6 - 15) + 10); };
    return math::mix(math::mix(ramp(0, 0), ramp(1, 0), fade(u)), math::mix(ramp(0, 1), ramp(1, 1), fade(u)),
                     fade(v));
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
    double power = 0;
    double strength = 1;
    for (int octave = 0; octave < octaves; ++octave) {
        // Turning and shifting each octave keeps its lattice off the axes and off the other octaves'.
        const double turned_x = 0.8 * x + 0.6 * z + 17.31;
        const double turned_z = 0.8 * z - 0.6 * x + 41.73;
        sum += strength * gradient_noise(random, turned_x, turned_z);
        power += strength * strength;
        strength *= gain;
        x = 2 * turned_x;
        z = 2 * turned_z;
    }
    return sum / std::sqrt(power);
}

}  // namespace tafoni
