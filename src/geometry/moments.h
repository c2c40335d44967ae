// Mass properties of solids: volume, centroid, covariance and principal axes.
#pragma once

#include <tafoni/asset/scene.h>

#include "core/vector_math.h"

namespace tafoni {

/// The zeroth, first and second moments of a solid: the integrals over it of 1, of the position p, and of the
/// outer product of p with itself.
struct Moments {
    double volume = 0;
    glm::dvec3 first = {0, 0, 0};
    glm::dmat3 second = glm::dmat3(0);

    Moments& operator+=(const Moments& other) {
        volume += other.volume;
        first += other.first;
        second += other.second;
        return *this;
    }

    /// Adds the signed tetrahedron between the origin and a triangle.
    void add_tetrahedron(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c);

    /// The moments of the solid translated by `offset`.
    [[nodiscard]] Moments translated(const glm::dvec3& offset) const {
        Moments result = {volume, first + offset * volume, second};
        // The parallel axis theorem.
        for (int i = 0; i < 3; ++i) result.second[i] += result.first * offset[i] + offset * first[i];
        return result;
    }
    /// The moments of the solid mirrored along each axis whose sign is -1.
    [[nodiscard]] Moments mirrored(const glm::dvec3& signs) const {
        Moments result = {volume, first * signs, second};
        for (int i = 0; i < 3; ++i) result.second[i] *= signs * signs[i];
        return result;
    }

    [[nodiscard]] glm::dvec3 centre() const { return first / volume; }
    [[nodiscard]] glm::dmat3 covariance() const;
};

/// The moments of a closed mesh about `origin`, which should be near it for precision.
Moments moments_of(const Mesh& mesh, const glm::dvec3& origin = {0, 0, 0});

inline glm::dvec3 diagonal_of(const glm::dmat3& matrix) {
    return {matrix[0][0], matrix[1][1], matrix[2][2]};
}

/// Sorts the three components in descending order.
glm::dvec3 longest_first(glm::dvec3 lengths);

struct PrincipalAxes {
    /// A rotation, whose columns are the axes, longest first.
    glm::dmat3 directions;
    /// The standard deviation along each axis.
    glm::dvec3 standard_deviations;
};

/// The eigenvectors of a covariance matrix, by Jacobi's method.
PrincipalAxes principal_axes(glm::dmat3 covariance);

}  // namespace tafoni
