// Point location on the icosphere: from a direction to a sheet and the coordinates within it. A *sheet* is
// one of the icosahedron's ten rhombi: two faces, with grid axes i and j. Each subdivision level splits every
// triangle into four.
#pragma once

#include "core/vector_math.h"
#include "planet/sheets.h"

#include <glm/vec2.hpp>

#include <vector>

namespace tafoni::planet {

/// A point in a sheet.
struct SheetLocation {
    int sheet = 0;
    /// i and j as fractions of the sheet's side.
    glm::dvec2 uv = {0, 0};
    /// The gradients of `uv.x` and `uv.y` over the unit sphere.
    glm::mat2x3 gradients = glm::mat2x3(0);
};

/// Locates directions by descending through the subdivided triangles. The previous query's triangles are
/// reused where they also hold the new direction, which makes nearby queries fast.
class SheetLocator {
public:
    /// The error is less than a hundredth of an edge of `level`.
    explicit SheetLocator(int level);

    /// Writes to `found`, since returning a struct that was just assembled stalls store forwarding.
    void find(const glm::dvec3& direction, SheetLocation& found);

private:
    struct TriangleCorner {
        glm::dvec3 direction;
        glm::dvec2 uv;
    };

    /// The corners run anticlockwise, seen from outside.
    struct SphericalTriangle {
        SphericalTriangle(const TriangleCorner& a, const TriangleCorner& b, const TriangleCorner& c);

        /// The barycentric coordinates of a direction, not normalised.
        [[nodiscard]] glm::dvec3 weights(const glm::dvec3& direction) const {
            return direction * edge_normals;
        }
        /// Whether the direction is inside, and clear of the edges by more than rounding error.
        [[nodiscard]] bool safely_contains(const glm::dvec3& direction) const;
        [[nodiscard]] SphericalTriangle child_containing(const glm::dvec3& direction) const;

        std::array<TriangleCorner, 3> corners;
        /// The normal of the plane through the edge opposite each corner.
        glm::dmat3 edge_normals;
    };

    void start_from_face(const glm::dvec3& direction);
    /// Makes `nested_triangles_` end at the smallest triangle that holds the direction, and updates
    /// `last_location_`.
    void descend(const glm::dvec3& direction);

    std::size_t depth_;  ///< The subdivisions that a search descends.
    /// The nested triangles that hold the last direction, from a face of the icosahedron down.
    std::vector<SphericalTriangle> nested_triangles_;
    SheetLocation last_location_;  ///< The sheet and gradients of the last triangle in `nested_triangles_`.
};

}  // namespace tafoni::planet
