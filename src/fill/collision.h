// Collision detection between placed shapes, using only their signed distance fields. A ball is a circle in
// 2D and a sphere in 3D, and 2D shapes lie in the plane Y = 0. Queries that take a `FacetWork` add to it the
// cost of searching the edges of an outline or the triangles of a mesh.
#pragma once

#include "core/vector_math.h"
#include "fill/resolved_plan.h"

#include <span>

namespace tafoni::fill {

/// A `ShapeSdf` with a transform: either a placed shape, which instances a unit-sized `Prototype`, or a
/// container's wall (the solid outside the container). Queries are in world space, in metres.
class CollisionBody {
public:
    CollisionBody(const Prototype& prototype, const Transform& transform);
    /// The container's wall. A periodic container has none, and must not be passed.
    explicit CollisionBody(const Container& container);

    [[nodiscard]] const ShapeSdf& sdf() const { return *sdf_; }
    [[nodiscard]] const glm::dvec3& centre() const { return centre_; }
    [[nodiscard]] double scale() const { return scale_; }
    [[nodiscard]] double bounding_radius() const { return bounding_radius_; }
    [[nodiscard]] bool is_ball() const { return is_ball_; }
    /// One point on each connected component of the surface, in local space.
    [[nodiscard]] std::span<const glm::dvec3> boundary_points() const { return boundary_points_; }

    /// A translated copy, such as a periodic image.
    [[nodiscard]] CollisionBody shifted(const glm::dvec3& shift) const {
        CollisionBody copy = *this;
        copy.centre_ += shift;
        return copy;
    }

    [[nodiscard]] glm::dvec3 to_local(const glm::dvec3& point) const {
        return (point - centre_) * rotation_ * inverse_scale_;
    }
    [[nodiscard]] glm::dvec3 to_world(const glm::dvec3& local) const {
        return centre_ + rotation_ * local * scale_;
    }

    // The queries of `ShapeSdf`, in world space: the signed distance (negative inside), cheap bounds on it,
    // and whether a ball overlaps the solid or its surface. With a radius of 0, `overlaps_ball` tests whether
    // the point is inside.
    [[nodiscard]] double distance(const glm::dvec3& point) const {
        return sdf_->distance(to_local(point)) * scale_;
    }
    [[nodiscard]] Range distance_bounds(const glm::dvec3& point) const {
        const Range bounds = sdf_->distance_bounds(to_local(point));
        return {bounds.low * scale_, bounds.high * scale_};
    }
    [[nodiscard]] bool overlaps_ball(const glm::dvec3& point, double radius, FacetWork& work) const {
        const glm::dvec3 offset = point - centre_;
        if (math::dot(offset, offset) >= (bounding_radius_ + radius) * (bounding_radius_ + radius))
            return false;
        return is_ball_ || sdf_->overlaps_ball(to_local(point), radius * inverse_scale_, work);
    }
    [[nodiscard]] bool overlaps_ball(const glm::dvec3& point, double radius) const {
        FacetWork uncounted = 0;
        return overlaps_ball(point, radius, uncounted);
    }
    [[nodiscard]] bool surface_in_ball(const glm::dvec3& point, double radius, FacetWork& work) const {
        return sdf_->surface_in_ball(to_local(point), radius * inverse_scale_, work);
    }
    [[nodiscard]] bool surface_in_ball(const glm::dvec3& point, double radius) const {
        return sdf_->surface_in_ball(to_local(point), radius * inverse_scale_);
    }

private:
    glm::dvec3 centre_;
    double bounding_radius_;  ///< Practically infinite for a wall.
    bool is_ball_ = false;
    double scale_ = 1;
    double inverse_scale_ = 1;
    glm::dmat3 rotation_ = glm::dmat3(1);  ///< Local to world.
    const ShapeSdf* sdf_;
    std::span<const glm::dvec3> boundary_points_;
};

inline CollisionBody body_of(const ResolvedPlan& plan, const Placements& placements, std::size_t index) {
    return {plan.prototypes[placements.prototype(index)], placements.transform(index)};
}

inline double bounding_radius_of(const ResolvedPlan& plan, const Placements& placements, std::size_t index) {
    return placements.scales[index] * plan.prototypes[placements.prototype(index)].bounding_radius;
}

/// Tests one shape for overlap with others, and counts the work done.
class OverlapTest {
public:
    /// `clearance` is the least distance allowed between shapes, in metres. `shape` must outlive the test.
    OverlapTest(const CollisionBody& shape, double clearance, int dimensions);

    /// Whether `other` comes within the clearance of the shape. The test is exact if either is a ball.
    /// Otherwise a near miss may count as a hit: by 0.02% of the shape's size in 2D, and 0.4% in 3D.
    [[nodiscard]] bool hits(const CollisionBody& other);

    /// The work so far: quadtree or octree cells visited, and the cost of searching outlines and meshes.
    [[nodiscard]] std::size_t cells_visited() const { return cells_visited_; }
    [[nodiscard]] FacetWork facet_work() const { return facet_work_; }

private:
    [[nodiscard]] bool surfaces_intersect(const CollisionBody& other, const glm::dvec3& centre,
                                          double half_side);

    const CollisionBody& shape_;
    double clearance_;
    /// The half-extents and the bounding radius of a cell whose half-side is 1.
    glm::dvec3 unit_half_extent_;
    double unit_cell_radius_;
    double min_half_side_;  ///< In local units. Cells this small are not subdivided.
    std::size_t cells_visited_ = 0;
    FacetWork facet_work_ = 0;
};

}  // namespace tafoni::fill
