// Linear algebra on glm's types, with a fixed order of operations so that results are reproducible to the
// bit. glm may reorder its sums between versions, so generators use it only for storage and component-wise
// operations.
#pragma once

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace tafoni::math {

template <class T>
T dot(const glm::vec<2, T>& a, const glm::vec<2, T>& b) {
    return a.x * b.x + a.y * b.y;
}

template <class T>
T dot(const glm::vec<3, T>& a, const glm::vec<3, T>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <class T>
T dot(const glm::vec<4, T>& a, const glm::vec<4, T>& b) {
    return (a.x * b.x + a.y * b.y) + (a.z * b.z + a.w * b.w);
}

template <class T>
glm::vec<3, T> cross(const glm::vec<3, T>& a, const glm::vec<3, T>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <int N, class T>
T length(const glm::vec<N, T>& v) {
    return std::sqrt(math::dot(v, v));
}

template <int N, class T>
T distance(const glm::vec<N, T>& a, const glm::vec<N, T>& b) {
    return math::length(b - a);
}

inline double length(const glm::dquat& q) {
    return math::length(glm::dvec4(q.w, q.x, q.y, q.z));
}

/// NaN for the zero vector.
template <int N, class T>
glm::vec<N, T> normalize(const glm::vec<N, T>& v) {
    return v * (1 / math::length(v));
}

/// The identity for the zero quaternion.
inline glm::dquat normalize(const glm::dquat& q) {
    const double norm = math::length(q);
    return norm <= 0 ? glm::dquat(1, 0, 0, 0) : q * (1 / norm);
}

/// Linear interpolation that is exact at both ends, like GLSL's `mix`. `math::mix` is cheaper, but may round
/// at t = 1.
template <class Value, class T>
Value lerp(const Value& from, const Value& to, T t) {
    return from * (1 - t) + to * t;
}

/// The determinant of `m` without one column and one row.
inline double minor_of(const glm::dmat3& m, int column, int row) {
    const glm::dvec3& left = m[column == 0 ? 1 : 0];
    const glm::dvec3& right = m[column == 2 ? 1 : 2];
    const int top = row == 0 ? 1 : 0;
    const int bottom = row == 2 ? 1 : 2;
    return left[top] * right[bottom] - right[top] * left[bottom];
}

inline double determinant(const glm::dmat3& m) {
    return m[0].x * minor_of(m, 0, 0) - m[1].x * minor_of(m, 1, 0) + m[2].x * minor_of(m, 2, 0);
}

inline glm::dmat2 inverse(const glm::dmat2& m) {
    return glm::dmat2(m[1].y, -m[0].y, -m[1].x, m[0].x) * (1 / (m[0].x * m[1].y - m[1].x * m[0].y));
}

/// The adjugate over the determinant.
inline glm::dmat3 inverse(const glm::dmat3& m) {
    glm::dmat3 adjugate(0);
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j)
            adjugate[j][i] = (i + j) % 2 == 0 ? minor_of(m, i, j) : -minor_of(m, i, j);
    }
    return adjugate * (1 / math::determinant(m));
}

/// The matrix of a unit quaternion.
inline glm::dmat3 rotation_matrix(const glm::dquat& q) {
    const glm::dvec3 v = {q.x, q.y, q.z};
    glm::dmat3 m(0);
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3;
        const int k = (i + 2) % 3;
        m[i][i] = 1 - 2 * (v[j] * v[j] + v[k] * v[k]);
        m[i][j] = 2 * (v[i] * v[j] + q.w * v[k]);
        m[j][i] = 2 * (v[i] * v[j] - q.w * v[k]);
    }
    return m;
}

/// The unit quaternion of a rotation matrix, by Shepperd's method: the largest component comes from the
/// diagonal, and divides the others.
inline glm::dquat quaternion_of(const glm::dmat3& m) {
    // For q = (w, x, y, z): diagonal[i] = 4 q[i]^2 - 1, and products[i][j] = 4 q[i] q[j] where i != j.
    const std::array diagonal = {m[0].x + m[1].y + m[2].z, m[0].x - m[1].y - m[2].z, m[1].y - m[0].x - m[2].z,
                                 m[2].z - m[0].x - m[1].y};
    const glm::dvec3 skew = {m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x};
    const glm::dvec3 sums = {m[1].z + m[2].y, m[2].x + m[0].z, m[0].y + m[1].x};
    const std::array<glm::dvec4, 4> products = {{{0, skew.x, skew.y, skew.z},
                                                 {skew.x, 0, sums.z, sums.y},
                                                 {skew.y, sums.z, 0, sums.x},
                                                 {skew.z, sums.y, sums.x, 0}}};
    const auto largest = static_cast<int>(std::ranges::max_element(diagonal) - diagonal.begin());
    const double pivot = std::sqrt(diagonal[largest] + 1) / 2;
    glm::dvec4 q = products[largest] * (0.25 / pivot);
    q[largest] = pivot;
    return {q[0], q[1], q[2], q[3]};
}

/// `m * v`: the sum of the columns, each weighted by a component.
template <int Columns, int Rows, class T>
glm::vec<Rows, T> combine_columns(const glm::mat<Columns, Rows, T>& m, const glm::vec<Columns, T>& v) {
    glm::vec<Rows, T> sum = m[0] * v[0] + m[1] * v[1];
    if constexpr (Columns == 3) sum += m[2] * v[2];
    return sum;
}

/// Rotates `v` by a unit quaternion.
template <class T>
glm::vec<3, T> rotate(const glm::qua<T>& q, const glm::vec<3, T>& v) {
    const glm::vec<3, T> axis = {q.x, q.y, q.z};
    const glm::vec<3, T> sideways = math::cross(axis, v);
    return v + (sideways * q.w + math::cross(axis, sideways)) * T{2};
}

}  // namespace tafoni::math

// Matrix and quaternion products, with a fixed order of summation. Not being templates, these overloads win
// over glm's own everywhere in the namespace.
namespace tafoni {

inline glm::dvec3 operator*(const glm::dmat3& m, const glm::dvec3& v) {
    return math::combine_columns(m, v);
}

inline glm::vec3 operator*(const glm::mat3& m, const glm::vec3& v) {
    return math::combine_columns(m, v);
}

inline glm::dvec3 operator*(const glm::dmat2x3& m, const glm::dvec2& v) {
    return math::combine_columns(m, v);
}

inline glm::dvec2 operator*(const glm::dmat3x2& m, const glm::dvec3& v) {
    return math::combine_columns(m, v);
}

inline glm::vec3 operator*(const glm::mat2x3& m, const glm::vec2& v) {
    return math::combine_columns(m, v);
}

/// The transpose of `m` times `v`.
inline glm::dvec3 operator*(const glm::dvec3& v, const glm::dmat3& m) {
    return {math::dot(m[0], v), math::dot(m[1], v), math::dot(m[2], v)};
}

inline glm::vec3 operator*(const glm::vec3& v, const glm::mat3& m) {
    return {math::dot(m[0], v), math::dot(m[1], v), math::dot(m[2], v)};
}

inline glm::dvec2 operator*(const glm::dvec3& v, const glm::dmat2x3& m) {
    return {math::dot(m[0], v), math::dot(m[1], v)};
}

inline glm::dmat3 operator*(const glm::dmat3& a, const glm::dmat3& b) {
    return {a * b[0], a * b[1], a * b[2]};
}

inline glm::dmat2x3 operator*(const glm::dmat2x3& a, const glm::dmat2& b) {
    return {a * b[0], a * b[1]};
}

/// The Hamilton product: the rotation `b`, then `a`.
inline glm::dquat operator*(const glm::dquat& a, const glm::dquat& b) {
    // One component of the vector part. a0 and b0 are that component, and the others follow cyclically.
    const auto part = [&](double a0, double a1, double a2, double b0, double b1, double b2) {
        return a.w * b0 + a0 * b.w + a1 * b2 - a2 * b1;
    };
    return {a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z, part(a.x, a.y, a.z, b.x, b.y, b.z),
            part(a.y, a.z, a.x, b.y, b.z, b.x), part(a.z, a.x, a.y, b.z, b.x, b.y)};
}

inline glm::dvec3 operator*(const glm::dquat& q, const glm::dvec3& v) {
    return math::rotate(q, v);
}

inline glm::vec3 operator*(const glm::quat& q, const glm::vec3& v) {
    return math::rotate(q, v);
}

// Any other such product ties with glm's, and so fails to compile until it has an overload above. Matrices of
// four columns serve only rendering.
template <int C, int R, int N, class T, class U>
void operator*(const glm::mat<C, R, T>&, const glm::vec<N, U>&) requires(C < 4) = delete;
template <int C, int R, int N, class T, class U>
void operator*(const glm::vec<N, U>&, const glm::mat<C, R, T>&) requires(C < 4) = delete;
template <int C, int R, int N, class T>
void operator*(const glm::mat<C, R, T>&, const glm::mat<N, C, T>&) requires(C < 4) = delete;
template <int N, class T>
void operator*(const glm::qua<T>&, const glm::vec<N, T>&) = delete;
template <class T, class U>
void operator*(const glm::qua<T>&, const glm::qua<U>&) = delete;

/// The unit vector perpendicular to the unit `direction` that is nearest to `hint`, or any one if `hint` is
/// parallel to it.
template <class Vector>
Vector perpendicular_to(const Vector& direction, const Vector& hint) {
    const Vector rest = hint - direction * math::dot(hint, direction);
    // Both are computed, and their components chosen, so that loops of this can be vectorised.
    using Scalar = typename Vector::value_type;
    const Scalar along_x = std::abs(direction.x) < Scalar{0.5} ? 1 : 0;
    const Vector any = math::cross(direction, Vector(along_x, 1 - along_x, 0));
    const bool has_rest = math::length(rest) > 1e-3 * math::length(hint);
    return math::normalize(
        Vector(has_rest ? rest.x : any.x, has_rest ? rest.y : any.y, has_rest ? rest.z : any.z));
}

}  // namespace tafoni
