#include "fill/collision.h"

#include "core/vector_math.h"

#include <algorithm>
#include <cassert>

namespace tafoni::fill {

CollisionBody::CollisionBody(const Prototype& prototype, const Transform& transform)
    : centre_(transform.translation),
      bounding_radius_(prototype.bounding_radius * transform.scale),
      is_ball_(prototype.is_ball()),
      scale_(transform.scale),
      inverse_scale_(1 / transform.scale),
      rotation_(math::rotation_matrix(transform.rotation)),
      sdf_(prototype.sdf.get()),
      boundary_points_(prototype.boundary_points) {}

CollisionBody::CollisionBody(const Container& container)
    : centre_(container.centre),
      bounding_radius_(1e150),
      sdf_(container.wall.get()),
      boundary_points_(container.boundary_points) {
    assert(sdf_ != nullptr);
}

OverlapTest::OverlapTest(const CollisionBody& shape, double clearance, int dimensions)
    : shape_(shape),
      clearance_(clearance),
      unit_half_extent_(1, dimensions == 3 ? 1 : 0, 1),
      unit_cell_radius_(math::length(unit_half_extent_)),
      min_half_side_(dimensions == 3 ? 0x1p-9 : 0x1p-13) {}

bool OverlapTest::hits(const CollisionBody& other) {
    if (!other.overlaps_ball(shape_.centre(), shape_.bounding_radius() + clearance_, facet_work_))
        return false;
    if (shape_.is_ball()) return true;
    if (other.is_ball())
        return shape_.overlaps_ball(other.centre(), other.bounding_radius() + clearance_, facet_work_);
    // Shapes whose surfaces do not intersect overlap only if one contains a whole surface component of the
    // other, so one point of each component is tested.
    const auto has_point_inside = [this](const CollisionBody& inner, const CollisionBody& outer) {
        return std::ranges::any_of(inner.boundary_points(), [&](const glm::dvec3& point) {
            return outer.overlaps_ball(inner.to_world(point), 0, facet_work_);
        });
    };
    return has_point_inside(shape_, other) || has_point_inside(other, shape_) ||
           surfaces_intersect(other, {0, 0, 0}, 1);
}

// Subdivides the shape's local bounding square or cube, following only the cells that both surfaces cross.
// `centre` and `half_side` give the current cell. Reaching a cell of the smallest size counts as a hit.
bool OverlapTest::surfaces_intersect(const CollisionBody& other, const glm::dvec3& centre, double half_side) {
    // The bounding radius of a child cell, which is half this cell's. It is enlarged a little so that
    // rounding cannot miss a surface that touches only the child's corner.
    const double radius = 0.5001 * half_side * unit_cell_radius_;
    return any_child_cell(centre, unit_half_extent_ * half_side, [&](const glm::dvec3& child) {
        ++cells_visited_;
        return other.surface_in_ball(shape_.to_world(child), radius * shape_.scale() + clearance_,
                                     facet_work_) &&
               shape_.sdf().surface_in_ball(child, radius, facet_work_) &&
               (half_side / 2 <= min_half_side_ || surfaces_intersect(other, child, half_side / 2));
    });
}

}  // namespace tafoni::fill
