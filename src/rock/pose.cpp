#include "rock/pose.h"

#include "core/math.h"
#include "geometry/meshes.h"
#include "geometry/resting.h"
#include "geometry/shading.h"

#include <glm/matrix.hpp>

namespace tafoni::rock {
namespace {

/// Proportions can be measured by extents or by inertia, and the two differ a little. They are split between
/// the two, but the extents stay within this of the goal.
constexpr double extent_tolerance = 0.06;
/// A standing stone that would tip further than this cosine is bedded upright instead.
constexpr double steepest_stand = 0.95;

glm::dmat3 scaling(const glm::dvec3& scales) {
    return {scales.x, 0, 0, 0, scales.y, 0, 0, 0, scales.z};
}

/// Stretches along the principal axes, which therefore stay so.
Affine trimmed(const PrincipalFrame& frame, double size, const glm::dvec3& axes) {
    const auto& [centre, principal, extents] = frame;
    const glm::dvec3 fullness = principal.spreads / extents;
    const glm::dvec3 give =
        glm::clamp(glm::sqrt(fullness.x / fullness), 1 - extent_tolerance, 1 + extent_tolerance);
    const glm::dmat3 linear = principal.directions * scaling(size * glm::min(axes * give, 1.0) / extents) *
                              glm::transpose(principal.directions);
    return {linear, -(linear * centre)};
}

/// Takes the side that the rock rests on to -Y, and its longest level axis to X.
glm::dmat3 turn_for(const Mesh& centred, const glm::dmat3& axes, RockPose pose) {
    glm::dvec3 down = -axes[2];
    if (pose != RockPose::floating) {
        const glm::dvec3 base = pose == RockPose::standing ? glm::dvec3(-1, 0, 0) : glm::dvec3(0, 0, -1);
        down = resting_direction(std::vector<glm::dvec3>(centred.positions.begin(), centred.positions.end()),
                                 base);
        if (pose == RockPose::standing && glm::dot(down, base) < steepest_stand) down = base;
    }
    const glm::dvec3 east = square_to(down, axes[pose == RockPose::standing ? 1 : 0]);
    return glm::transpose(glm::dmat3(east, -down, glm::cross(down, east)));
}

}  // namespace

Mesh mapped(Mesh mesh, const Affine& map) {
    for (glm::vec3& position : mesh.positions) position = map(position);
    return mesh;
}

PrincipalFrame::PrincipalFrame(const Mesh& mesh) {
    const Moments moments = moments_of(mesh);
    centre = moments.centre();
    axes = principal_axes(moments.covariance());
    extents = extents_along(mesh, axes.directions);
}

Pose::Pose(const Mesh& first, double size, const std::optional<glm::dvec3>& axes, RockPose pose)
    : size_(size), floats_(pose == RockPose::floating) {
    const PrincipalFrame frame(first);
    axes_ = axes.value_or(frame.extents / longest_first(frame.extents).x);
    turn_ = turn_for(mapped(first, trimmed(frame, 1, axes_)), frame.axes.directions, pose);
    const Affine placed = placing(first, frame);
    rigid_ = {turn_ * math::cbrt(glm::determinant(placed.linear)), placed.offset};
}

Affine Pose::placing(const Mesh& level, const PrincipalFrame& frame) const {
    const Affine trim = trimmed(frame, size_, axes_);
    Affine placed = {turn_ * trim.linear, turn_ * trim.offset};
    if (floats_) return placed;
    double lowest = 0;
    for (const glm::vec3& position : level.positions) lowest = std::min(lowest, placed(position).y);
    placed.offset.y -= lowest;
    return placed;
}

}  // namespace tafoni::rock
