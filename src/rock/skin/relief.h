// Small-scale displacement of a rock's surface: lumps, facets, strata, cracks and pits.
//
// Facets are the small tilted planes of a rough break. Strata are sedimentary layers (beds), which lie
// parallel to the stone's bedding planes. Lengths are in units of about the rock's radius.
#pragma once

#include <tafoni/rock/params.h>

#include "rock/skin/samples.h"
#include "rock/skin/solid_noise.h"

namespace tafoni::rock {

/// How many times longer features are along the bedding than across it, from 1 to 12 as foliation rises.
inline double elongation_of(const RockRelief& relief) {
    return 1 + 11 * relief.foliation * relief.foliation;
}

/// Every feature is made from solid (3D) noise, so the relief has no seams.
class SurfaceRelief {
public:
    SurfaceRelief(const RockRelief& params, const Bedding& bedding, RandomStream rng);

    /// Adds the relief to the samples' height, age (how weathered they look), occlusion and crevice (depth in
    /// a crack or pit), and sets `bed` to their layer's softness. `normals` may be approximate.
    void apply(const Vec3Batch& normals, SkinSamples& samples) const;

private:
    /// A sedimentary layer. `top` is measured along the bedding's normal, and a soft bed weathers back
    /// further.
    struct Bed {
        float top;
        float softness;
    };

    void add_facets(const Vec3Batch& points, SkinSamples& samples) const;
    void add_strata(const Vec3Batch& normals, const FloatBatch& bed_offset, SkinSamples& samples) const;
    void add_cracks(const Vec3Batch& points, const FloatBatch& patches, SkinSamples& samples) const;
    void add_pits(const Vec3Batch& points, const FloatBatch& patches, SkinSamples& samples) const;

    RockRelief params_;
    Bedding bedding_;
    std::array<FbmNoise, 2> warp_;  ///< Two components of a domain warp.
    FbmNoise lumps_;
    /// Low-frequency noise that decides where cracks open and pits cluster.
    FbmNoise patches_;
    std::vector<NoiseLattice> facets_;  ///< Worley grids, one for each octave of facets.
    NoiseLattice cracks_;
    std::array<NoiseLattice, 2> pits_;  ///< Worley grids of large and small pits.
    std::vector<Bed> beds_;             ///< From the lowest to the highest.
};

}  // namespace tafoni::rock
