// From the body frame to the rock's own: its proportions, its size, and how it rests.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/rock/params.h>

#include "geometry/moments.h"

#include <optional>

namespace tafoni::rock {

struct Affine {
    glm::dmat3 linear = glm::dmat3(1);
    glm::dvec3 offset = {0, 0, 0};

    [[nodiscard]] glm::dvec3 operator()(const glm::dvec3& point) const { return linear * point + offset; }
};

Mesh mapped(Mesh mesh, const Affine& map);

/// A mesh's centre of mass and principal axes, and its extents along them.
struct PrincipalFrame {
    explicit PrincipalFrame(const Mesh& mesh);

    glm::dvec3 centre;
    PrincipalAxes axes;
    glm::dvec3 extents;
};

/// All of a rock's levels share one.
class Pose {
public:
    /// `first` is the finest level, in the stretched body frame. Without `axes` it keeps its proportions.
    Pose(const Mesh& first, double size, const std::optional<glm::dvec3>& axes, RockPose pose);

    /// For a level in the stretched body frame. Each is trimmed to the full size, so that a coarse one does
    /// not shrink.
    [[nodiscard]] Affine placing(const Mesh& level) const { return placing(level, PrincipalFrame(level)); }

    /// Turns and scales as for a level, but leaves the proportions alone.
    [[nodiscard]] const Affine& rigid_placing() const { return rigid_; }

private:
    [[nodiscard]] Affine placing(const Mesh& level, const PrincipalFrame& frame) const;

    double size_;
    glm::dvec3 axes_;
    bool floats_;
    glm::dmat3 turn_;
    Affine rigid_;
};

}  // namespace tafoni::rock
