// The features that set an asteroid apart from a stone: lobes, an equatorial ridge, and impact craters. They
// deform a star-shaped surface of radius about 1, which has one point on each ray from the origin and is
// evaluated a batch of rays at a time. X is the body's longest axis, and Z its shortest.
#pragma once

#include "core/random_stream.h"
#include "rock/skin/samples.h"

#include <vector>

namespace tafoni::rock {

/// Makes a long body a contact binary of two or three lobes, and gives a round body the equatorial ridge of a
/// fast spinner.
class Lobes {
public:
    /// `amount` is from 0 to 1, and `stretch` is the body's relative length along each axis.
    Lobes(double amount, const glm::dvec3& stretch, RandomStream rng);

    /// Deforms the surface, given as one over its distance along each unit ray.
    void apply(const Vec3Batch& rays, FloatBatch& inverse_radius) const;

private:
    /// One lobe.
    struct Ball {
        glm::vec3 centre;
        float radius;
    };

    std::array<Ball, 3> balls_;
    /// The strengths of the lobes and of the ridge, from 0 to 1.
    float lobe_strength_;
    float ridge_strength_;
};

/// Impact craters with a power-law size distribution: the number larger than r goes as 1 / r². Younger
/// craters cut into older ones.
class CraterSet {
public:
    CraterSet() = default;
    /// `density`, from 0 to 1, is the fraction of `centres` used. They lie on the surface, in random order.
    CraterSet(double density, const Vec3Batch& centres, RandomStream rng);

    /// Adds the craters to the samples' height, occlusion and age.
    void apply(SkinSamples& samples) const;

private:
    /// Largest first.
    std::vector<ImpactCrater> craters_;
};

}  // namespace tafoni::rock
