#include "fill/paint/tiling_noise.h"

#include "core/noise.h"

namespace tafoni::fill {

TilingNoise::TilingNoise(const ImageFrame& frame, const Random& random, double width, int octaves,
                         double gain) {
    constexpr double finest_pixels = 1.2;
    // Not quite 2, so that the octaves' lattices do not line up.
    constexpr double lacunarity = 2.07;
    // The sum of squared amplitudes. It includes omitted octaves, so resolution does not change the others'
    // strength.
    double power = 0;
    double amplitude = 1;
    for (int i = 0; i < octaves; ++i, width /= lacunarity, amplitude *= gain) {
        power += amplitude * amplitude;
        if (width < finest_pixels * frame.pixel_size().x) continue;
        const Random octave_random = random.fork("octave", i);
        octaves_.push_back({octave_random,
                            glm::max(glm::floor(frame.size() / width + 0.5), 1.0),
                            {octave_random.uniform(0), octave_random.uniform(1)},
                            amplitude});
    }
    for (Octave& octave : octaves_) octave.amplitude /= std::sqrt(power);
}

float TilingNoise::operator()(const glm::dvec2& uv) const {
    double sum = 0;
    for (const auto& [random, cells, shift, amplitude] : octaves_) {
        const glm::dvec2 point = glm::fract(uv + shift) * cells;
        sum += amplitude * periodic_noise(random, point.x, point.y, static_cast<std::int64_t>(cells.x),
                                          static_cast<std::int64_t>(cells.y));
    }
    return static_cast<float>(sum);
}

}  // namespace tafoni::fill
