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

/// Locates directions by descending through the subdivided triangles. It keeps those that it has visited, and
/// starts from the previous query's, which makes nearby queries fast.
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

        std::array<TriangleCorner, 3> corners;
        /// The normal of the plane through the edge opposite each corner.
        glm::dmat3 edge_normals;
    };

    static constexpr int none = -1;

    /// A triangle that a search has visited. Links are indices into `visited_`.
    struct VisitedTriangle {
        SphericalTriangle triangle;
        int sheet;
        int depth;
        int parent;
        /// The children at each corner, and then the central one.
        std::array<int, 4> children = {none, none, none, none};
        /// Above the full depth: the midpoint of the edge from each corner to the next, and the normal of the
        /// plane that cuts off each corner's child.
        std::array<TriangleCorner, 3> midpoints;
        glm::dmat3 cuts;
        glm::mat2x3 gradients;  ///< At the full depth: those of `SheetLocation`.
    };

    int visit(const SphericalTriangle& triangle, int sheet, int parent);
    int face_containing(const glm::dvec3& direction);
    int child_containing(int parent, const glm::dvec3& direction);
    /// Moves `last_` to the smallest triangle that holds the direction.
    void descend(const glm::dvec3& direction);

    int depth_;  ///< The subdivisions that a search descends.
    std::vector<VisitedTriangle> visited_;
    std::array<int, std::size_t{2} * planet_sheets> faces_;  ///< Those of the icosahedron, once visited.
    int last_ = none;
};

}  // namespace tafoni::planet
