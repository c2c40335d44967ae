// The procedural material of a rock, built from solid (3D) textures. It is evaluated for a batch of surface
// samples at a time, one per texel. Lengths are in units of about the rock's radius.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/rock/params.h>

#include "rock/skin/samples.h"
#include "rock/skin/solid_noise.h"

namespace tafoni::rock {

/// Per-sample properties of the surface that are derived from neighbouring samples.
struct SurfaceGeometry {
    /// The upward component of the normal, once the rock is posed.
    FloatBatch normal_y;
    /// -1 in a sharp groove, 0 on a flat, and 1 on a sharp ridge.
    FloatBatch curvature;
};

/// PBR material values for a batch of samples.
struct MaterialBatch {
    /// In linear RGB.
    Vec3Batch albedo;
    FloatBatch occlusion;
    FloatBatch roughness;
    FloatBatch metalness;
};

/// Colours a rock: first the minerals, then stains, lichen and wear on top.
class RockShader {
public:
    /// `bedding` gives the planes of the stone's layers, which mottles and bands follow.
    RockShader(const RockStone& stone, const Bedding& bedding, RandomStream rng);

    /// The stone's mean colour and roughness, as a material without textures.
    [[nodiscard]] Material plain() const;

    /// Freshly broken stone, without stains or lichen.
    [[nodiscard]] MaterialBatch fresh(const SkinSamples& samples, const SurfaceGeometry& geometry) const;
    /// The rock's outer surface.
    [[nodiscard]] MaterialBatch weathered(const SkinSamples& samples, const SurfaceGeometry& geometry) const;

private:
    /// A thin layer of quartz along the plane dot(point, normal) = offset.
    struct Vein {
        glm::vec3 normal;
        float offset;
        float half_width;  ///< The mean; noise varies it.
    };

    [[nodiscard]] MaterialBatch base_minerals(const SkinSamples& samples, const FloatBatch& fine_noise) const;
    void add_crystals(const SkinSamples& samples, MaterialBatch& material) const;
    void add_veins(const SkinSamples& samples, const FloatBatch& mottle, const FloatBatch& fine_noise,
                   MaterialBatch& material) const;
    void add_ore(const SkinSamples& samples, const FloatBatch& mottle, const FloatBatch& fine_noise,
                 MaterialBatch& material) const;
    void add_stain(const SkinSamples& samples, const SurfaceGeometry& geometry, const FloatBatch& fine_noise,
                   MaterialBatch& material) const;
    void add_lichen(const SkinSamples& samples, const SurfaceGeometry& geometry, const FloatBatch& fine_noise,
                    MaterialBatch& material) const;

    RockStone stone_;
    glm::vec3 tint_;    ///< This rock's random colour multiplier.
    FbmNoise mottles_;  ///< Blotches of the stone's two colours.
    FbmNoise bands_;    ///< Stripes of those colours, along the bedding.
    FbmNoise fine_noise_;
    FbmNoise stains_;
    FbmNoise colonies_;                            ///< Where lichen thrives.
    std::array<NoiseLattice, 2> crystals_;         ///< Worley grids of small and large crystals.
    std::array<NoiseLattice, 2> lichen_lattices_;  ///< Worley grids of large and small lichen patches.
    std::vector<Vein> veins_;
};

}  // namespace tafoni::rock
