// Shapes where they lie, and whether two are too close.
#pragma once

#include "fill/layout.h"

#include <glm/gtc/quaternion.hpp>

#include <span>

namespace tafoni::fill {

/// A placed shape, or a container's wall. Its questions are in the world's coordinates and metres.
class Body {
public:
    Body(const Prototype& prototype, const Transform& transform);
    /// The wall, which the container must have.
    explicit Body(const Container& container);

    [[nodiscard]] const Solid& solid() const { return *solid_; }
    [[nodiscard]] const glm::dvec3& centre() const { return centre_; }
    [[nodiscard]] double scale() const { return scale_; }
    [[nodiscard]] double reach() const { return reach_; }
    [[nodiscard]] bool is_round() const { return round_; }
    [[nodiscard]] std::span<const glm::dvec3> boundary_points() const { return boundary_points_; }

    [[nodiscard]] Body shifted(const glm::dvec3& shift) const {
        Body copy = *this;
        copy.centre_ += shift;
        return copy;
    }

    [[nodiscard]] glm::dvec3 to_local(const glm::dvec3& point) const {
        return (point - centre_) * turn_ * per_scale_;
    }
    [[nodiscard]] glm::dvec3 to_world(const glm::dvec3& local) const {
        return centre_ + turn_ * local * scale_;
    }

    [[nodiscard]] double distance(const glm::dvec3& point) const {
        return solid_->distance(to_local(point)) * scale_;
    }
    [[nodiscard]] Range distance_bounds(const glm::dvec3& point) const {
        const Range bounds = solid_->distance_bounds(to_local(point));
        return {bounds.low * scale_, bounds.high * scale_};
    }
    [[nodiscard]] bool meets(const glm::dvec3& point, double radius, FacetWork& work) const {
        const glm::dvec3 apart = point - centre_;
        if (glm::dot(apart, apart) >= (reach_ + radius) * (reach_ + radius)) return false;
        return round_ || solid_->meets(to_local(point), radius * per_scale_, work);
    }
    [[nodiscard]] bool meets(const glm::dvec3& point, double radius) const {
        FacetWork uncounted = 0;
        return meets(point, radius, uncounted);
    }
    [[nodiscard]] bool borders(const glm::dvec3& point, double radius, FacetWork& work) const {
        return solid_->borders(to_local(point), radius * per_scale_, work);
    }
    [[nodiscard]] bool borders(const glm::dvec3& point, double radius) const {
        return solid_->borders(to_local(point), radius * per_scale_);
    }

private:
    glm::dvec3 centre_;
    double reach_;
    bool round_ = false;
    double scale_ = 1;
    double per_scale_ = 1;
    glm::dmat3 turn_ = glm::dmat3(1);
    const Solid* solid_;
    std::span<const glm::dvec3> boundary_points_;
};

inline Body body_of(const Layout& layout, const Placements& placements, std::size_t index) {
    return {layout.prototypes[placements.prototype(index)], placements.transform(index)};
}

inline double reach_of(const Layout& layout, const Placements& placements, std::size_t index) {
    return placements.scales[index] * layout.prototypes[placements.prototype(index)].reach;
}

/// Tests one shape against others, and counts the work.
class OverlapTest {
public:
    /// `shape` must outlive the test.
    OverlapTest(const Body& shape, double clearance, int dimensions);

    /// Whether `other` comes within the clearance. It is exact if either is a ball. Otherwise a near miss may
    /// count: by 0.02% of the shape's size in two dimensions, and 0.4% in three.
    [[nodiscard]] bool hits(const Body& other);

    [[nodiscard]] std::size_t cells_visited() const { return cells_visited_; }
    [[nodiscard]] FacetWork facet_work() const { return facet_work_; }

private:
    [[nodiscard]] bool surfaces_meet(const Body& other, const glm::dvec3& centre, double half_side);

    const Body& shape_;
    double clearance_;
    /// A cell's half-sides over its half-side, and its radius over that.
    glm::dvec3 corner_;
    double diagonal_;
    double finest_half_side_;
    std::size_t cells_visited_ = 0;
    FacetWork facet_work_ = 0;
};

}  // namespace tafoni::fill
