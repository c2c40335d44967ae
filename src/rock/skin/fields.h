// Random fields in the stretched body frame, where a rock's radius is about 1.
#pragma once

#include "rock/dice.h"
#include "rock/skin/batch.h"

#include <vector>

namespace tafoni::rock {

/// The planes that the stone was laid down or pressed along.
struct Bedding {
    glm::dvec3 normal = {0, 0, 1};
    /// How many times longer a feature is along them than across.
    double elongation = 1;
};

/// Turned at random, so that no two fields share a grid.
Lattice random_lattice(Dice& dice, double wavelength, const Bedding& bedding = {});

/// 0 for a feature too small for samples `spacing` apart, and 1 for one that they resolve.
float visibility(double wavelength, float spacing);

/// Octaves of noise, each half as long and `gain` times as strong as the last. The first lies within about 1
/// of 0.
class Octaves {
public:
    Octaves(Dice& dice, double wavelength, int count, double gain, const Bedding& bedding = {});

    [[nodiscard]] Channel at(const Vectors& points, float spacing) const;

private:
    std::vector<Lattice> lattices_;
    double wavelength_;
    float gain_;
};

}  // namespace tafoni::rock
