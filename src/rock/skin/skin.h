// A rock's skin: its surface as a procedural function, with one point on each ray from the centre. It is a
// base shape fitted to the skeleton (the rock's rough shape in voxels), plus small-scale relief.
//
// In the body frame the rock is roughly a unit ball, with its longest axis along X and its shortest along Z.
// The stretched body frame scales each axis to restore the rock's proportions.
#pragma once

#include "rock/skeleton/skeleton.h"
#include "rock/skin/asteroid.h"
#include "rock/skin/relief.h"
#include "rock/skin/shrink_wrap.h"

#include <optional>

namespace tafoni::rock {

/// Gives the distance to the surface along every ray from the origin of the body frame. Meshes and texture
/// maps are both samples of this one function.
class Skin {
public:
    Skin(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief, const Random& random);

    /// The scale from the body frame to the stretched body frame.
    [[nodiscard]] const glm::vec3& stretch() const { return stretch_; }
    /// The planes of the stone's layers.
    [[nodiscard]] const Bedding& bedding() const { return bedding_; }

    /// The points, in the stretched body frame, at which unit rays of the body frame meet the surface.
    /// Features too small for samples `spacing` apart are left out.
    [[nodiscard]] SkinSamples sample(const Vec3Batch& rays, float spacing) const;

    /// Samples a freshly broken face of the stone, over points of the plane Y = 0.
    [[nodiscard]] SkinSamples sample_fresh_break(const Vec3Batch& points, float spacing) const;

private:
    /// Samples the surface before relief and craters displace it.
    [[nodiscard]] SkinSamples sample_base_shape(const Vec3Batch& rays, float spacing) const;

    Skin(const Skeleton& skeleton, const RockShape& shape, const RockRelief& relief, const Random& random,
         RandomStream rng);

    glm::vec3 stretch_;
    Bedding bedding_;
    /// Two effects of erosion: the width of the blend at edges, and the weight of the blend towards a sphere.
    float rounding_;
    float tumbling_;
    FbmNoise raggedness_;  ///< Makes the walls of cuts uneven.
    SurfaceRelief relief_;
    SurfaceRelief fresh_relief_;  ///< The relief of a newly broken face.
    /// The base shape is either a sphere less these cuts (the chipped skin), or a shrink wrap (the classic).
    std::vector<NotchCut> cuts_;
    std::optional<ShrinkWrap> shrink_wrap_;
    std::optional<Lobes> lobes_;  ///< An asteroid's waist or equatorial ridge.
    CraterSet craters_;
};

}  // namespace tafoni::rock
