// A rock's skeleton: its rough shape as 64³ voxels (cells), grown from a genome (the rules of an L-system)
// and then eroded. The rock's detailed surface, called its skin, is fitted to it by the queries here.
#pragma once

#include <tafoni/rock/params.h>

#include "core/vector_math.h"
#include "geometry/moments.h"
#include "rock/skeleton/voxels.h"

namespace tafoni::rock {

/// A genome's voxels, seen from the *body frame*, in which skins are built. That frame has its origin at the
/// voxels' centroid, X along their longest principal axis and Z along their shortest. It is scaled along each
/// axis so that the unit ball has the voxels' inertia, so a slab and a boulder are both round in it. The
/// *stretched body frame* has the true proportions again.
class Skeleton {
public:
    Skeleton(const Genome& genome, const RockShape& shape, const Random& random);

    /// The scale from the body frame to the stretched body frame. The product of its components is 1.
    [[nodiscard]] glm::dvec3 stretch() const { return radii_ / mean_radius_; }

    /// An approximate support function: the distance along the unit vector `normal` of the plane that has
    /// `fraction` of the cells behind it.
    [[nodiscard]] double support(const glm::dvec3& normal, double fraction) const;

    /// The distance from the origin to the outermost solid cell along a unit vector, or 0 if there is none.
    [[nodiscard]] double surface_distance(const glm::dvec3& direction) const;

    /// A hash that is equal for genomes that grow the same cells, whatever the erosion, and seldom for any
    /// others.
    [[nodiscard]] std::int64_t signature() const { return signature_; }

    /// The voxels' faces, in the stretched body frame.
    [[nodiscard]] Mesh mesh() const;

private:
    Voxels voxels_;
    std::int64_t signature_ = 0;
    glm::dvec3 centre_;  ///< The centroid, in cells from the grid's centre.
    /// The principal axes, as columns.
    glm::dmat3 directions_;
    /// The half axes of the ellipsoid with the same inertia, in cells.
    glm::dvec3 radii_;
    double mean_radius_;  ///< The geometric mean of `radii_`.
    /// The centres of a subset of the cells, in the body frame.
    std::vector<glm::vec3> samples_;
};

}  // namespace tafoni::rock
