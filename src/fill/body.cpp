#include "fill/body.h"

#include <algorithm>

namespace tafoni::fill {

Body::Body(const Prototype& prototype, const Transform& transform)
    : centre_(transform.translation),
      reach_(prototype.reach * transform.scale),
      round_(prototype.is_round()),
      scale_(transform.scale),
      per_scale_(1 / transform.scale),
      turn_(glm::mat3_cast(transform.rotation)),
      solid_(prototype.solid.get()),
      boundary_points_(prototype.boundary_points) {}

Body::Body(const Container& container)
    : centre_(container.centre),
      reach_(1e150),
      solid_(container.wall.get()),
      boundary_points_(container.boundary_points) {}

OverlapTest::OverlapTest(const Body& shape, double clearance, int dimensions)
    : shape_(shape),
      clearance_(clearance),
      corner_(1, dimensions == 3 ? 1 : 0, 1),
      diagonal_(glm::length(corner_)),
      finest_half_side_(dimensions == 3 ? 0x1p-9 : 0x1p-13) {}

bool OverlapTest::hits(const Body& other) {
    if (!other.meets(shape_.centre(), shape_.reach() + clearance_, facet_work_)) return false;
    if (shape_.is_round()) return true;
    if (other.is_round()) return shape_.meets(other.centre(), other.reach() + clearance_, facet_work_);
    // Solids whose surfaces stay apart overlap only if a whole part of one's surface is inside the other.
    const auto lies_in = [this](const Body& inner, const Body& outer) {
        return std::ranges::any_of(inner.boundary_points(), [&](const glm::dvec3& point) {
            return outer.meets(inner.to_world(point), 0, facet_work_);
        });
    };
    return lies_in(shape_, other) || lies_in(other, shape_) || surfaces_meet(other, {0, 0, 0}, 1);
}

// Halves the shape's own square or cube, following only the cells that both surfaces pass through.
bool OverlapTest::surfaces_meet(const Body& other, const glm::dvec3& centre, double half_side) {
    // A little over, since a square's corners lie just on its cells' circles.
    const double radius = 0.5001 * half_side * diagonal_;
    return any_part(centre, corner_ * half_side, [&](const glm::dvec3& part) {
        ++cells_visited_;
        return other.borders(shape_.to_world(part), radius * shape_.scale() + clearance_, facet_work_) &&
               shape_.solid().borders(part, radius, facet_work_) &&
               (half_side / 2 <= finest_half_side_ || surfaces_meet(other, part, half_side / 2));
    });
}

}  // namespace tafoni::fill
