// A convex solid that is shaped by cutting pieces off with planes.
#pragma once

#include "geometry/moments.h"

#include <glm/geometric.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace tafoni {

struct Plane {
    /// Of unit length, and towards what a cut removes.
    glm::dvec3 normal = {0, 1, 0};
    double offset = 0;

    static Plane through(const glm::dvec3& point, const glm::dvec3& normal) {
        return {normal, glm::dot(normal, point)};
    }

    [[nodiscard]] double height_of(const glm::dvec3& point) const { return glm::dot(normal, point) - offset; }
    [[nodiscard]] Plane moved(const glm::dvec3& step) const {
        return {normal, offset + glm::dot(normal, step)};
    }
};

/// Flat and convex.
using Polygon = std::vector<glm::dvec3>;

/// Keeps the part behind the plane.
void clip(Polygon& polygon, const Plane& plane);

struct Patch {
    double area = 0;
    glm::dvec3 centre = {0, 0, 0};
};

Patch patch_of(const Polygon& polygon);

/// Exactly three faces meet at every corner. A cut that would spoil that, or leave an edge so short that
/// floats might lose it, is refused, so there is no degenerate case to handle.
class Polytope {
public:
    using Index = std::uint16_t;

    struct Corner {
        glm::dvec3 point;
        /// Anticlockwise from outside. `faces[i]` lies between the edges to `next[i]` and `next[i + 1]`.
        std::array<Index, 3> next;
        std::array<Index, 3> faces;
    };

    enum class Cut { missed, made, refused };

    /// Between three pairs of opposite planes, in the order -X, X, -Y, Y, -Z, Z of a right-handed frame. None
    /// if they lean so far that it is no box.
    static std::optional<Polytope> box(const std::array<Plane, 6>& sides, double least_edge);

    [[nodiscard]] std::span<const Corner> corners() const { return corners_; }
    [[nodiscard]] std::span<const Plane> faces() const { return faces_; }
    /// That its surface takes.
    [[nodiscard]] int triangles() const { return 2 * static_cast<int>(corners_.size()) - 4; }

    /// Refused if it would leave nothing, or an edge shorter than `least_edge`. The new face is the last.
    Cut cut(const Plane& plane, double least_edge);

    /// Cuts a little deeper where `cut` is refused. False if even that fails.
    bool cut_at_least(Plane plane, double least_edge);

    void move(const glm::dvec3& step);

    [[nodiscard]] const glm::dvec3& farthest_along(const glm::dvec3& direction) const;
    [[nodiscard]] double reach_along(const glm::dvec3& direction) const {
        return glm::dot(farthest_along(direction), direction);
    }
    /// From the origin to the farthest corner.
    [[nodiscard]] double radius() const;
    /// Negative inside. Outside it is at most the distance.
    [[nodiscard]] double height_of(const glm::dvec3& point) const;

    /// Calls `visit` with each corner of a face and the face's place among its three, anticlockwise from
    /// outside.
    template <class Visit>
    void walk(std::size_t face, const Visit& visit) const {
        Index first = 0;
        while (place_of(face, first) == 3) ++first;
        Index corner = first;
        do {
            const int place = place_of(face, corner);
            visit(corner, place);
            corner = corners_[corner].next[place];
        } while (corner != first);
    }

    [[nodiscard]] Polygon polygon(std::size_t face) const;
    [[nodiscard]] Moments moments() const;

private:
    Polytope() = default;

    /// 3 if the corner is not on the face.
    [[nodiscard]] int place_of(std::size_t face, Index corner) const {
        const auto& [a, b, c] = corners_[corner].faces;
        return a == face ? 0 : b == face ? 1 : c == face ? 2 : 3;
    }

    [[nodiscard]] bool find_rim(std::span<const double> heights, double least_edge,
                                std::vector<Corner>& rim) const;
    void replace_with_rim(std::span<const double> heights, std::span<const Corner> rim);
    void drop_unused_faces();

    std::vector<Corner> corners_;
    std::vector<Plane> faces_;
};

}  // namespace tafoni
