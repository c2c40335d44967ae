// A convex polyhedron that is shaped by clipping with planes.
#pragma once

#include "core/vector_math.h"
#include "geometry/moments.h"

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tafoni {

/// The points p where dot(normal, p) = offset. A point's *height* is its signed distance from the plane.
struct Plane {
    /// Unit length. It points into the half-space that a cut removes.
    glm::dvec3 normal = {0, 1, 0};
    double offset = 0;

    static Plane through(const glm::dvec3& point, const glm::dvec3& normal) {
        return {normal, math::dot(normal, point)};
    }

    /// Positive on the side that the normal points to.
    [[nodiscard]] double height_of(const glm::dvec3& point) const {
        return math::dot(normal, point) - offset;
    }
    [[nodiscard]] Plane translated(const glm::dvec3& translation) const {
        return {normal, offset + math::dot(normal, translation)};
    }
};

/// A planar, convex polygon.
using Polygon = std::vector<glm::dvec3>;

/// Keeps the part behind the plane (Sutherland-Hodgman).
void clip(Polygon& polygon, const Plane& plane);

struct AreaCentroid {
    double area = 0;
    glm::dvec3 centre = {0, 0, 0};
};

AreaCentroid area_centroid_of(const Polygon& polygon);

/// A convex polyhedron in which exactly three faces meet at every corner. A cut is refused if it would break
/// that rule, or leave an edge short enough for float rounding to collapse. So no degenerate case needs
/// handling.
class Polytope {
public:
    using Index = std::uint16_t;

    struct Corner {
        glm::dvec3 point;
        /// The three neighbouring corners, anticlockwise from outside.
        std::array<Index, 3> next;
        /// The three faces. `faces[i]` lies between the edges to `next[i]` and `next[i + 1]`.
        std::array<Index, 3> faces;
    };

    /// `missed` means that the plane had nothing to cut off. Only `made` changes the polytope.
    enum class CutResult { missed, made, refused };

    /// A skewed box: the solid between three pairs of roughly opposite planes, in the order -X, X, -Y, Y, -Z,
    /// Z of a right-handed frame. Empty if the planes are so tilted that a corner comes within `min_edge` of
    /// an opposite face, or crosses it.
    static std::optional<Polytope> box(const std::array<Plane, 6>& sides, double min_edge);

    [[nodiscard]] std::span<const Corner> corners() const { return corners_; }
    [[nodiscard]] std::span<const Plane> faces() const { return faces_; }
    /// How many triangles its surface needs.
    [[nodiscard]] int triangles() const { return 2 * static_cast<int>(corners_.size()) - 4; }

    /// Removes the part in front of the plane, and appends the new face. The cut is refused if it would leave
    /// nothing, or an edge shorter than `min_edge`.
    CutResult cut(const Plane& plane, double min_edge);

    /// Like `cut`, but after a refusal retries a few times with the plane moved slightly deeper. Returns
    /// false if every attempt is refused.
    bool cut_at_least(Plane plane, double min_edge);

    void move(const glm::dvec3& translation);

    [[nodiscard]] const glm::dvec3& farthest_along(const glm::dvec3& direction) const;
    /// The support function: the largest dot product of a corner with `direction`.
    [[nodiscard]] double support_along(const glm::dvec3& direction) const {
        return math::dot(farthest_along(direction), direction);
    }
    /// The distance from the origin to the farthest corner.
    [[nodiscard]] double radius() const;
    /// The greatest height above any face: the exact signed distance inside, where it is negative, and a
    /// lower bound on the distance outside.
    [[nodiscard]] double height_of(const glm::dvec3& point) const;

    /// Calls `visit(corner, i)` for each corner of a face, anticlockwise from outside. `i` is the face's
    /// index in the corner's `faces`.
    template <class Visit>
    void walk(std::size_t face, const Visit& visit) const {
        Index first = 0;
        while (slot_of(face, first) == 3) ++first;
        Index corner = first;
        do {
            const int slot = slot_of(face, corner);
            visit(corner, slot);
            corner = corners_[corner].next[slot];
        } while (corner != first);
    }

    [[nodiscard]] Polygon polygon(std::size_t face) const;
    [[nodiscard]] Moments moments() const;

private:
    Polytope() = default;

    /// The face's index in the corner's `faces`, or 3 if the corner is not on the face.
    [[nodiscard]] int slot_of(std::size_t face, Index corner) const {
        const auto& [a, b, c] = corners_[corner].faces;
        return a == face ? 0 : b == face ? 1 : c == face ? 2 : 3;
    }

    // The steps of `cut`. `heights` holds each corner's height above the plane, and the *rim* is the loop of
    // corners round the new face.
    [[nodiscard]] bool find_rim(std::span<const double> heights, double min_edge,
                                std::vector<Corner>& rim) const;
    void replace_with_rim(std::span<const double> heights, std::span<const Corner> rim);
    void drop_unused_faces();

    std::vector<Corner> corners_;
    std::vector<Plane> faces_;
};

}  // namespace tafoni
