// Solid (3D) noise for a rock's surface, evaluated a batch of points at a time. Lengths are in units of about
// the rock's radius.
#pragma once

#include "core/random_stream.h"
#include "rock/skin/batch.h"

#include <vector>

namespace tafoni::rock {

/// The planes along which the stone was deposited or compressed, which make its noise anisotropic.
struct Bedding {
    glm::dvec3 normal = {0, 0, 1};
    /// How many times longer a feature is along the planes than across them.
    double elongation = 1;
};

/// A noise grid with cells `wavelength` across, elongated along the bedding. It is randomly rotated and
/// offset, so that no two noise functions share a grid.
NoiseLattice random_lattice(RandomStream& rng, double wavelength, const Bedding& bedding = {});

/// An antialiasing weight: 0 for a feature too small for samples `spacing` apart, and 1 for one that they
/// resolve.
float detail_fade(double wavelength, float spacing);

/// Fractional Brownian motion: a sum of octaves of gradient noise, each with half the wavelength and `gain`
/// times the amplitude of the last. The first octave lies within about 1 of 0.
class FbmNoise {
public:
    FbmNoise(RandomStream& rng, double wavelength, int octaves, double gain, const Bedding& bedding = {});

    /// Octaves too fine for samples `spacing` apart are faded out.
    [[nodiscard]] FloatBatch at(const Vec3Batch& points, float spacing) const;

private:
    std::vector<NoiseLattice> lattices_;  ///< One grid for each octave.
    double wavelength_;                   ///< The first octave's wavelength.
    float gain_;
};

}  // namespace tafoni::rock
