#include "rock/skin/fields.h"

#include "core/math.h"

#include <glm/matrix.hpp>

namespace tafoni::rock {

Lattice random_lattice(Dice& dice, double wavelength, const Bedding& bedding) {
    const double root = std::sqrt(bedding.elongation);
    const glm::dmat3 squash =
        glm::dmat3(1 / root) + glm::outerProduct(bedding.normal, bedding.normal) * (root - 1 / root);
    const glm::dmat3 turn = dice.rotation();
    return {squash * turn / wavelength, dice.direction(), static_cast<std::uint32_t>(dice.bits())};
}

float visibility(double wavelength, float spacing) {
    return math::smoothstep(1.0F, 2.2F, static_cast<float>(wavelength) / spacing);
}

Octaves::Octaves(Dice& dice, double wavelength, int count, double gain, const Bedding& bedding)
    : wavelength_(wavelength), gain_(static_cast<float>(gain)) {
    for (int i = 0; i < count; ++i, wavelength /= 2)
        lattices_.push_back(random_lattice(dice, wavelength, bedding));
}

Channel Octaves::at(const Vectors& points, float spacing) const {
    Channel sums{};
    double wavelength = wavelength_;
    float amplitude = 1;
    for (const Lattice& lattice : lattices_) {
        const float shown = visibility(wavelength, spacing);
        if (shown == 0) break;
        add_noise(points, lattice, amplitude * shown, sums);
        wavelength /= 2;
        amplitude *= gain_;
    }
    return sums;
}

}  // namespace tafoni::rock
