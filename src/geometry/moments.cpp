#include "geometry/moments.h"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <utility>

namespace tafoni {
namespace {

constexpr int most_sweeps = 8;
/// An entry off the diagonal is left alone below this share of the two diagonal ones.
constexpr double negligible = 1e-6;

/// One of Jacobi's rotations, which zeroes the entry between `p` and `q`. Returns whether it was needed.
bool decouple(glm::dmat3& matrix, glm::dmat3& directions, int p, int q) {
    const double entry = matrix[p][q];
    if (!(std::abs(entry) > negligible * (matrix[p][p] + matrix[q][q]))) return false;
    const double gap = matrix[q][q] - matrix[p][p];
    const double tangent = 2 * entry / (gap + std::copysign(std::sqrt(gap * gap + 4 * entry * entry), gap));
    const double cosine = 1 / std::sqrt(1 + tangent * tangent);
    const auto turn = [&](auto& first, auto& second) {
        const auto before = first;
        first = cosine * (before - tangent * second);
        second = cosine * (second + tangent * before);
    };
    const int r = 3 - p - q;
    turn(directions[p], directions[q]);
    turn(matrix[r][p], matrix[r][q]);
    matrix[p][r] = matrix[r][p];
    matrix[q][r] = matrix[r][q];
    matrix[p][p] -= tangent * entry;
    matrix[q][q] += tangent * entry;
    matrix[p][q] = matrix[q][p] = 0;
    return true;
}

}  // namespace

Moments& Moments::operator+=(const Moments& other) {
    volume += other.volume;
    first += other.first;
    second += other.second;
    return *this;
}

void Moments::add_cone(const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c) {
    const double cone = glm::dot(a, glm::cross(b, c)) * (1.0 / 6);
    const glm::dvec3 sum = a + b + c;
    volume += cone;
    first += sum * (cone / 4);
    for (int i = 0; i < 3; ++i) second[i] += (a * a[i] + b * b[i] + c * c[i] + sum * sum[i]) * (cone * 0.05);
}

Moments Moments::moved(const glm::dvec3& step) const {
    Moments result = {volume, first + step * volume, second};
    for (int i = 0; i < 3; ++i) result.second[i] += result.first * step[i] + step * first[i];
    return result;
}

Moments Moments::mirrored(const glm::dvec3& signs) const {
    Moments result = {volume, first * signs, second};
    for (int i = 0; i < 3; ++i) result.second[i] *= signs * signs[i];
    return result;
}

glm::dmat3 Moments::covariance() const {
    return second * (1 / volume) - glm::outerProduct(centre(), centre());
}

Moments moments_of(const Mesh& mesh, const glm::dvec3& origin) {
    const auto corner = [&](std::uint32_t vertex) { return glm::dvec3(mesh.positions[vertex]) - origin; };
    Moments moments;
    for (const auto& [a, b, c] : mesh.triangles) moments.add_cone(corner(a), corner(b), corner(c));
    return moments;
}

glm::dvec3 longest_first(glm::dvec3 lengths) {
    for (const int i : {0, 1, 0}) {
        const double longer = std::max(lengths[i], lengths[i + 1]);
        lengths[i + 1] = std::min(lengths[i + 1], lengths[i]);
        lengths[i] = longer;
    }
    return lengths;
}

PrincipalAxes principal_axes(glm::dmat3 covariance) {
    glm::dmat3 directions(1);
    bool turned = true;
    for (int sweep = 0; sweep < most_sweeps && turned; ++sweep) {
        turned = false;
        for (int p = 0; p < 3; ++p) turned |= decouple(covariance, directions, p, (p + 1) % 3);
    }
    glm::dvec3 variances = diagonal_of(covariance);
    for (const int i : {0, 1, 0}) {
        if (variances[i] >= variances[i + 1]) continue;
        std::swap(variances[i], variances[i + 1]);
        std::swap(directions[i], directions[i + 1]);
    }
    directions[2] = glm::cross(directions[0], directions[1]);
    return {directions, glm::sqrt(glm::max(variances, 0.0))};
}

}  // namespace tafoni
