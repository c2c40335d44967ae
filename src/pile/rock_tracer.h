// Ray and distance queries on a pile's eroded rocks. Rocks are convex and never rotated, so a query clips
// against the planes of a shared shape, and needs no triangles until it has found its face.
#pragma once

#include "geometry/facet_bvh.h"
#include "pile/plane_set.h"

#include <memory>
#include <optional>

namespace tafoni::pile {

/// An eroded shape, in the space of its mesh: the unit ball.
struct TracedShape {
    /// `mesh` must be what `mesh_stone` makes of `stone` at `scale`.
    TracedShape(const Polytope& stone, const glm::dvec3& scale, Mesh stone_mesh);

    Mesh mesh;
    PlaneSet planes;
    Box bounds;
    /// Each face's first triangle in `mesh`, and then the number of triangles.
    std::vector<std::uint32_t> face_starts;
};

/// An instance of a shape. Lengths are in metres, from the origin of the pile's scenes.
struct TracedRock {
    std::shared_ptr<const TracedShape> shape;
    glm::dvec3 position;
    double radius;

    [[nodiscard]] glm::vec3 to_local(const glm::dvec3& point) const {
        return (point - position) * (1 / radius);
    }
    [[nodiscard]] Box bounds() const {
        return {position + shape->bounds.low * radius, position + shape->bounds.high * radius};
    }
};

/// The interpolated attributes of a rock's mesh at a point.
struct RockPoint {
    glm::vec3 normal;
    glm::vec3 face_normal;
    glm::vec3 tangent;
    glm::vec2 uv;
    double uv_per_metre;
};

/// The attributes of `rock` at a point on its surface.
RockPoint rock_point_at(const TracedRock& rock, const glm::dvec3& point);

class RockTracer {
public:
    /// There must be at least one rock.
    RockTracer(std::vector<TracedRock> rocks, const Context& context);

    [[nodiscard]] std::span<const TracedRock> rocks() const { return rocks_; }

    struct RockHit {
        std::uint32_t rock;
        double distance;  ///< Negative if the ray starts inside the rock.
    };

    /// The first rock that a ray enters within `reach`. `direction` must have unit length.
    [[nodiscard]] std::optional<RockHit> first_hit(const glm::dvec3& origin, const glm::dvec3& direction,
                                                   double reach) const;

    /// Whether a ray from the surface of the rock `own` meets another within `reach`.
    [[nodiscard]] bool is_blocked(std::uint32_t own, const glm::dvec3& origin, const glm::dvec3& direction,
                                  double reach) const;

private:
    /// The distance at which the ray enters the rock, or a huge one if it misses.
    [[nodiscard]] double entry_to(std::uint32_t rock, const glm::dvec3& origin,
                                  const glm::dvec3& direction) const;

    std::vector<TracedRock> rocks_;
    /// Over the diagonal of each rock's bounding box.
    FacetBvh<Segment> boxes_;
};

}  // namespace tafoni::pile
