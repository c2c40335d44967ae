#include "rock/pose.h"

#include "core/math.h"
#include "core/vector_math.h"
#include "geometry/meshes.h"
#include "geometry/resting.h"
#include "geometry/shading.h"

#include <cassert>

namespace tafoni::rock {
namespace {

/// A mesh's proportions can be measured by its extents, or by its standard deviations along the same axes,
/// and the two differ a little. Scaling aims between them, but keeps the extents within this relative error
/// of the goal.
constexpr double max_extent_error = 0.06;
/// A standing stone is rested on one end. If the cosine of its tilt would then be less than this, it is left
/// upright, as if set in the ground.
constexpr double min_standing_cosine = 0.95;

glm::dmat3 scale_matrix(const glm::dvec3& scales) {
    return {scales.x, 0, 0, 0, scales.y, 0, 0, 0, scales.z};
}

/// Centres a mesh and scales it to `size` and `proportions`. Scaling along the principal axes keeps them
/// principal.
Affine scaling_to_proportions(const PrincipalFrame& frame, double size, const glm::dvec3& proportions) {
    const auto& [centre, principal, extents] = frame;
    // Without `correction`, the extents would match the goal exactly. Without the square root and the clamp,
    // the standard deviations would.
    const glm::dvec3 deviation_per_extent = principal.standard_deviations / extents;
    const glm::dvec3 correction = glm::clamp(glm::sqrt(deviation_per_extent.x / deviation_per_extent),
                                             1 - max_extent_error, 1 + max_extent_error);
    const glm::dmat3 linear = principal.directions *
                              scale_matrix(size * glm::min(proportions * correction, 1.0) / extents) *
                              glm::transpose(principal.directions);
    return {linear, -(linear * centre)};
}

/// The rotation that takes the rock's resting side to -Y, and its longest horizontal axis to X. The columns
/// of `axes` are its principal axes, longest first.
glm::dmat3 resting_rotation(const Mesh& centred, const glm::dmat3& axes, RockPose pose) {
    glm::dvec3 down = -axes[2];
    if (pose != RockPose::floating) {
        // A standing rock rolls to rest from one end, and a lying rock from its broadest side.
        const glm::dvec3 base = pose == RockPose::standing ? glm::dvec3(-1, 0, 0) : glm::dvec3(0, 0, -1);
        down = resting_direction(std::vector<glm::dvec3>(centred.positions.begin(), centred.positions.end()),
                                 base);
        if (pose == RockPose::standing && math::dot(down, base) < min_standing_cosine) down = base;
    }
    const glm::dvec3 new_x = perpendicular_to(down, axes[pose == RockPose::standing ? 1 : 0]);
    return glm::transpose(glm::dmat3(new_x, -down, math::cross(down, new_x)));
}

}  // namespace

Mesh apply_affine(Mesh mesh, const Affine& map) {
    for (glm::vec3& position : mesh.positions) position = map(position);
    return mesh;
}

PrincipalFrame::PrincipalFrame(const Mesh& mesh) {
    const Moments moments = moments_of(mesh);
    centre = moments.centre();
    axes = principal_axes(moments.covariance());
    extents = extents_along(mesh, axes.directions);
}

PoseTransform::PoseTransform(const Mesh& finest, double size, const std::optional<glm::dvec3>& proportions,
                             RockPose pose)
    : size_(size), is_floating_(pose == RockPose::floating) {
    assert(size > 0);
    const PrincipalFrame frame(finest);
    proportions_ = proportions.value_or(frame.extents / longest_first(frame.extents).x);
    rotation_ = resting_rotation(apply_affine(finest, scaling_to_proportions(frame, 1, proportions_)),
                                 frame.axes.directions, pose);
    const Affine posed = transform_for(finest, frame);
    similarity_ = {rotation_ * math::cbrt(math::determinant(posed.linear)), posed.offset};
}

Affine PoseTransform::transform_for(const Mesh& mesh, const PrincipalFrame& frame) const {
    const Affine fit = scaling_to_proportions(frame, size_, proportions_);
    Affine posed = {rotation_ * fit.linear, rotation_ * fit.offset};
    if (is_floating_) return posed;
    // Put the lowest vertex on Y = 0.
    double lowest = 0;
    for (const glm::vec3& position : mesh.positions) lowest = std::min(lowest, posed(position).y);
    posed.offset.y -= lowest;
    return posed;
}

}  // namespace tafoni::rock
