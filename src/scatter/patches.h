// The noise that gathers stones into patches, and plants into stands.
#pragma once

#include "core/noise.h"

#include <glm/vec3.hpp>

#include <array>
#include <numbers>

namespace tafoni::scatter {

class PatchNoise {
public:
    PatchNoise(const Random& random, bool is_sphere)
        : planes_{random.fork("patches", 0), random.fork("patches", 1), random.fork("patches", 2)},
          is_sphere_(is_sphere) {}

    /// About -1 to 1, with features one unit across.
    [[nodiscard]] double operator()(const glm::dvec3& at, int octaves) const {
        constexpr double gain = 0.8;  // The amplitude of each octave relative to the one before.
        const double level = fractal_noise(planes_[0], at.x, at.z, octaves, gain);
        if (!is_sphere_) return level;
        // Triplanar noise, so that the sphere has no seam.
        return (level + (fractal_noise(planes_[1], at.y, at.x, octaves, gain) +
                         fractal_noise(planes_[2], at.z, at.y, octaves, gain))) *
               std::numbers::inv_sqrt3;
    }

private:
    std::array<Random, 3> planes_;
    bool is_sphere_;
};

}  // namespace tafoni::scatter
