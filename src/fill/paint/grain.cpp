#include "fill/paint/grain.h"

#include "core/noise.h"

namespace tafoni::fill {

Grain::Grain(const Frame& frame, const Random& random, double width, int octaves, double gain) {
    constexpr double finest_pixels = 1.2;
    // Not quite 2, so that the octaves' lattices do not line up.
    constexpr double lacunarity = 2.07;
    double power = 0;
    double strength = 1;
    for (int i = 0; i < octaves; ++i, width /= lacunarity, strength *= gain) {
        power += strength * strength;
        if (width < finest_pixels * frame.pixel_size().x) continue;
        const Random own = random.fork("octave", i);
        octaves_.push_back({own,
                            glm::max(glm::floor(frame.size() / width + 0.5), 1.0),
                            {own.uniform(0), own.uniform(1)},
                            strength});
    }
    for (Octave& octave : octaves_) octave.strength /= std::sqrt(power);
}

float Grain::operator()(const glm::dvec2& place) const {
    double sum = 0;
    for (const auto& [random, cells, shift, strength] : octaves_) {
        const glm::dvec2 point = glm::fract(place + shift) * cells;
        sum += strength * periodic_noise(random, point.x, point.y, static_cast<std::int64_t>(cells.x),
                                         static_cast<std::int64_t>(cells.y));
    }
    return static_cast<float>(sum);
}

}  // namespace tafoni::fill
