#include "geometry/moments.h"

#include "core/vector_math.h"

#include <algorithm>
#include <utility>

namespace tafoni {
namespace {

constexpr int max_jacobi_sweeps = 8;
/// An off-diagonal entry counts as zero below this fraction of the sum of its two diagonal entries.
constexpr double jacobi_tolerance = 1e-6;

/// One Jacobi rotation, which zeroes the entry (p, q) of the symmetric matrix and rotates `directions` with
/// it. Returns whether it was needed.
bool jacobi_rotate(glm::dmat3& matrix, glm::dmat3& directions, int p, int q) {
    const double entry = matrix[p][q];
    if (!(std::abs(entry) > jacobi_tolerance * (matrix[p][p] + matrix[q][q]))) return false;
    const double gap = matrix[q][q] - matrix[p][p];
    const double tangent = 2 * entry / (gap + std::copysign(std::sqrt(gap * gap + 4 * entry * entry), gap));
    const double cosine = 1 / std::sqrt(1 + tangent * tangent);
    const auto rotate = [&](auto& first, auto& second) {
        const auto before = first;
        first = cosine * (before - tangent * second);
        second = cosine * (second + tangent * before);
    };
    const int r = 3 - p - q;
    rotate(directions[p], directions[q]);
    rotate(matrix[r][p], matrix[r][q]);
    matrix[p][r] = matrix[r][p];
    matrix[q][r] = matrix[r][q];
    matrix[p][p] -= tangent * entry;
    matrix[q][q] += tangent * entry;
    matrix[p][q] = matrix[q][p] = 0;
    return true;
}

}  // namespace

void Moments::add_tetrahedron(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const double tetrahedron_volume = math::dot(a, math::cross(b, c)) * (1.0 / 6);
    const glm::dvec3 sum = a + b + c;
    volume += tetrahedron_volume;
    first += sum * (tetrahedron_volume / 4);
    // For a tetrahedron of volume V, with s = a + b + c:
    //   second = V / 20 * (a a^T + b b^T + c c^T + s s^T)
    for (int i = 0; i < 3; ++i)
        second[i] += (a * a[i] + b * b[i] + c * c[i] + sum * sum[i]) * (tetrahedron_volume * 0.05);
}

glm::dmat3 Moments::covariance() const {
    return second * (1 / volume) - glm::outerProduct(centre(), centre());
}

Moments moments_of(const Mesh& mesh, const glm::dvec3& origin) {
    const auto corner = [&](std::uint32_t vertex) { return glm::dvec3(mesh.positions[vertex]) - origin; };
    Moments moments;
    for (const auto& [a, b, c] : mesh.triangles) moments.add_tetrahedron(corner(a), corner(b), corner(c));
    return moments;
}

glm::dvec3 longest_first(glm::dvec3 lengths) {
    // A sorting network for three values.
    for (const int i : {0, 1, 0}) {
        const double longer = std::max(lengths[i], lengths[i + 1]);
        lengths[i + 1] = std::min(lengths[i + 1], lengths[i]);
        lengths[i] = longer;
    }
    return lengths;
}

PrincipalAxes principal_axes(glm::dmat3 covariance) {
    glm::dmat3 directions(1);
    bool rotated = true;
    for (int sweep = 0; sweep < max_jacobi_sweeps && rotated; ++sweep) {
        rotated = false;
        for (int p = 0; p < 3; ++p) rotated |= jacobi_rotate(covariance, directions, p, (p + 1) % 3);
    }
    glm::dvec3 variances = diagonal_of(covariance);
    // Sort the axes by falling variance, and then make the frame right-handed.
    for (const int i : {0, 1, 0}) {
        if (variances[i] >= variances[i + 1]) continue;
        std::swap(variances[i], variances[i + 1]);
        std::swap(directions[i], directions[i + 1]);
    }
    directions[2] = math::cross(directions[0], directions[1]);
    return {directions, glm::sqrt(glm::max(variances, 0.0))};
}

}  // namespace tafoni
