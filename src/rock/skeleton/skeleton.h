#pragma once

#include <tafoni/rock/params.h>

#include "geometry/moments.h"
#include "rock/skeleton/voxels.h"

namespace tafoni::rock {

/// A genome's voxels, seen from the *body frame*, in which a skin is built. That has its origin at their
/// centre, X along their longest principal axis and Z along their shortest, and is scaled along each so that
/// the unit ball has their inertia. A slab and a boulder are both round there.
class Skeleton {
public:
    Skeleton(const Genome& genome, const RockShape& shape, const Random& random);

    /// What to scale the body frame by to undo its scaling. The product of the three is 1.
    [[nodiscard]] glm::dvec3 stretch() const { return radii_ / mean_radius_; }

    /// The distance along a unit vector of the plane that has `share` of the cells behind it.
    [[nodiscard]] double support(const glm::dvec3& normal, double share) const;

    /// How far from the origin a ray that comes in along a unit vector meets a cell. 0 if it meets none.
    [[nodiscard]] double reach(const glm::dvec3& direction) const;

    /// The same for genomes that grow the same cells, whatever the erosion, and seldom for any others.
    [[nodiscard]] std::int64_t signature() const { return signature_; }

    /// In the stretched body frame.
    [[nodiscard]] Mesh mesh() const;

private:
    Voxels voxels_;
    std::int64_t signature_ = 0;
    glm::dvec3 centre_;
    glm::dmat3 directions_;
    /// In cells.
    glm::dvec3 radii_;
    double mean_radius_;
    std::vector<glm::vec3> samples_;
};

}  // namespace tafoni::rock
