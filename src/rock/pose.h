// The transform that gives a finished rock its proportions, size and resting orientation. It starts from the
// stretched body frame, where the rock is centred on the origin with a radius of about 1, its longest axis
// along X and its shortest along Z. It ends in metres, with Y up.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/rock/params.h>

#include "core/vector_math.h"
#include "geometry/moments.h"

#include <optional>

namespace tafoni::rock {

struct Affine {
    glm::dmat3 linear = glm::dmat3(1);
    glm::dvec3 offset = {0, 0, 0};

    [[nodiscard]] glm::dvec3 operator()(const glm::dvec3& point) const { return linear * point + offset; }
};

/// Transforms a mesh's positions, and no other attribute.
Mesh apply_affine(Mesh mesh, const Affine& map);

/// A mesh's centre of mass and principal axes, and its extents along them.
struct PrincipalFrame {
    explicit PrincipalFrame(const Mesh& mesh);

    glm::dvec3 centre;
    PrincipalAxes axes;
    glm::dvec3 extents;
};

/// Scales and orients a rock. One pose is shared by all of its levels of detail.
class PoseTransform {
public:
    /// `finest` is the finest level's mesh, in the stretched body frame. `size` is the wanted length of the
    /// longest axis in metres, and `proportions` the wanted lengths of all three as fractions of it. Without
    /// `proportions` the mesh keeps its own.
    PoseTransform(const Mesh& finest, double size, const std::optional<glm::dvec3>& proportions,
                  RockPose pose);

    /// The transform for one level's mesh in the stretched body frame. Each level is scaled to the full size,
    /// so that a coarse one does not shrink.
    [[nodiscard]] Affine transform_for(const Mesh& mesh) const {
        return transform_for(mesh, PrincipalFrame(mesh));
    }

    /// Rotates and scales uniformly as for the finest level, without correcting the proportions.
    [[nodiscard]] const Affine& similarity_transform() const { return similarity_; }

private:
    [[nodiscard]] Affine transform_for(const Mesh& mesh, const PrincipalFrame& frame) const;

    double size_;
    glm::dvec3 proportions_;
    bool is_floating_;  ///< Whether the pivot is the centre of mass, not on the ground below it.
    glm::dmat3 rotation_;
    Affine similarity_;
};

}  // namespace tafoni::rock
