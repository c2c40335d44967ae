// How a solid's volume is spread.
#pragma once

#include <tafoni/asset/scene.h>

#include <glm/mat3x3.hpp>

namespace tafoni {

/// The integrals over a solid of 1, of position, and of position times its transpose.
struct Moments {
    double volume = 0;
    glm::dvec3 first = {0, 0, 0};
    glm::dmat3 second = glm::dmat3(0);

    Moments& operator+=(const Moments& other);

    /// Adds the signed tetrahedron between the origin and a triangle.
    void add_cone(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c);

    /// Of the solid moved by `step`.
    [[nodiscard]] Moments moved(const glm::dvec3& step) const;
    /// Of the solid mirrored along each axis whose sign is -1.
    [[nodiscard]] Moments mirrored(const glm::dvec3& signs) const;

    [[nodiscard]] glm::dvec3 centre() const { return first / volume; }
    [[nodiscard]] glm::dmat3 covariance() const;
};

/// Of a closed mesh, about `origin`, which should be near it.
Moments moments_of(const Mesh& mesh, const glm::dvec3& origin = {0, 0, 0});

inline glm::dvec3 diagonal_of(const glm::dmat3& matrix) {
    return {matrix[0][0], matrix[1][1], matrix[2][2]};
}

glm::dvec3 longest_first(glm::dvec3 lengths);

struct PrincipalAxes {
    /// A rotation, whose columns are the axes, longest first.
    glm::dmat3 directions;
    /// The standard deviation along each.
    glm::dvec3 spreads;
};

PrincipalAxes principal_axes(glm::dmat3 covariance);

}  // namespace tafoni
