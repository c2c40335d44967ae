// The face planes of a convex solid, laid out for SIMD distance and ray queries.
#pragma once

#include "geometry/polytope.h"

#include <span>
#include <vector>

namespace tafoni::pile {

class PlaneSet {
public:
    explicit PlaneSet(std::span<const Plane> planes);

    /// The greatest height above any plane: the signed distance inside, and a lower bound on it outside.
    [[nodiscard]] float height_of(const glm::vec3& point) const;

    /// The distances along a line at which it enters and leaves the solid. It misses if x exceeds y.
    [[nodiscard]] glm::vec2 clip_line(const glm::vec3& origin, const glm::vec3& direction) const;

    /// The index of the plane that the point is highest above.
    [[nodiscard]] std::size_t plane_at(const glm::vec3& point) const;

private:
    std::size_t count_;
    /// Four rows: the normals' X, Y and Z, and the offsets. Copies of the last plane pad each to whole
    /// vectors.
    std::vector<float> rows_;
};

}  // namespace tafoni::pile
