#include "rock/skin/solid_noise.h"

#include "core/math.h"
#include "core/vector_math.h"

#include <cassert>

namespace tafoni::rock {

NoiseLattice random_lattice(RandomStream& rng, double wavelength, const Bedding& bedding) {
    assert(wavelength > 0 && bedding.elongation >= 1);
    const double root = std::sqrt(bedding.elongation);
    // Scales coordinates by `root` along the bedding's normal, and by 1 / `root` within its planes.
    const glm::dmat3 squash =
        glm::dmat3(1 / root) + glm::outerProduct(bedding.normal, bedding.normal) * (root - 1 / root);
    const glm::dmat3 rotation = rng.rotation();
    return {squash * rotation / wavelength, rng.direction(), static_cast<std::uint32_t>(rng.bits())};
}

float detail_fade(double wavelength, float spacing) {
    return math::smoothstep(1.0F, 2.2F, static_cast<float>(wavelength) / spacing);
}

FbmNoise::FbmNoise(RandomStream& rng, double wavelength, int octaves, double gain, const Bedding& bedding)
    : wavelength_(wavelength), gain_(static_cast<float>(gain)) {
    for (int i = 0; i < octaves; ++i, wavelength /= 2)
        lattices_.push_back(random_lattice(rng, wavelength, bedding));
}

FloatBatch FbmNoise::at(const Vec3Batch& points, float spacing) const {
    FloatBatch sums{};
    double wavelength = wavelength_;
    float amplitude = 1;
    for (const NoiseLattice& lattice : lattices_) {
        const float weight = detail_fade(wavelength, spacing);
        if (weight == 0) break;
        add_noise(points, lattice, amplitude * weight, sums);
        wavelength /= 2;
        amplitude *= gain_;
    }
    return sums;
}

}  // namespace tafoni::rock
