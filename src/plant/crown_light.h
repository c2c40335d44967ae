// How light meets a crown as a whole. Cards lit by their own normals would glitter, so they take the normal
// of the mass of leaves that they are in, and are darker deep inside it.
#pragma once

#include "geometry/meshes.h"
#include "plant/skeleton.h"

namespace tafoni::plant {

class CrownLight {
public:
    /// There must be a spray.
    explicit CrownLight(std::span<const Spray> sprays);

    /// The unit direction out of the foliage.
    [[nodiscard]] glm::dvec3 outwards(const glm::dvec3& point) const;
    /// From 0 in the heart of a dense crown to 1 in the open.
    [[nodiscard]] double exposure(const glm::dvec3& point) const;

private:
    /// The leaf area near a point, relative to that in the crown's average leafy part.
    [[nodiscard]] double density(const glm::dvec3& point) const;
    template <class Visit>
    void for_each_corner(const glm::dvec3& point, const Visit& visit) const;

    Box bounds_;
    double cell_ = 1;
    std::vector<double> densities_;
};

}  // namespace tafoni::plant
