#pragma once

#include "planet/sheets.h"

#include <glm/mat2x3.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>

#include <vector>

namespace tafoni::planet {

/// A place in a sheet.
struct Location {
    int sheet = 0;
    /// i and j as shares of the sheet's side.
    glm::dvec2 at = {0, 0};
    /// How fast each of those grows over the unit sphere.
    glm::mat2x3 gradients = glm::mat2x3(0);
};

/// Finds directions in the sheets by descending through the triangles. It starts from those that it last
/// found, which changes no result.
class Locator {
public:
    /// It errs by less than a hundredth of an edge of `level`.
    explicit Locator(int level);

    /// Fills in `found`, since copying a value that was just put together stalls the processor.
    void find(const glm::dvec3& direction, Location& found);

private:
    struct Corner {
        glm::dvec3 direction;
        glm::dvec2 at;
    };

    /// Anticlockwise from outside.
    struct Triangle {
        Triangle(const Corner& a, const Corner& b, const Corner& c);

        /// In proportion to each corner's share of a direction.
        [[nodiscard]] glm::dvec3 weights(const glm::dvec3& direction) const { return direction * edges; }
        [[nodiscard]] bool surely_holds(const glm::dvec3& direction) const;
        [[nodiscard]] Triangle child_towards(const glm::dvec3& direction) const;

        std::array<Corner, 3> corners;
        /// The normal of the plane through the edge opposite each corner.
        glm::dmat3 edges;
    };

    void start_from_face(const glm::dvec3& direction);
    void descend(const glm::dvec3& direction);

    std::size_t depth_;
    /// From a face of the icosahedron down.
    std::vector<Triangle> trail_;
    Location last_;
};

}  // namespace tafoni::planet
