// Signed distance fields (SDFs) of a space filling's shapes and containers, in local space. Every overlap
// test is built from point and ball queries, so no pair of shape types needs code of its own.
#pragma once

#include <tafoni/core/context.h>

#include "fill/shape_geometry.h"

#include <cmath>
#include <memory>

namespace tafoni::fill {

/// The cost of queries on faceted shapes, whose facets are the edges of an outline or the triangles of a
/// mesh. The unit is roughly a nanosecond of one core. The cost is counted, not timed, so a search that gives
/// up when its budget is spent does so at the same point on every machine.
using FacetWork = std::uint64_t;

/// The signed distance field of a shape, which is negative inside.
class ShapeSdf {
public:
    /// The cost of each kind of query. All are 0 for an analytic shape.
    struct QueryCosts {
        FacetWork bounds = 0;       ///< A call of `distance_bounds`.
        FacetWork near_search = 0;  ///< A search for any facet within a radius.
        FacetWork ray = 0;          ///< An inside test, by ray casting.
        FacetWork distance = 0;     ///< A search for the nearest facet.
    };

    ShapeSdf() = default;
    explicit ShapeSdf(const QueryCosts& costs) : costs_(costs) {}
    virtual ~ShapeSdf() = default;

    [[nodiscard]] const QueryCosts& costs() const { return costs_; }
    /// Whether the shape is an outline or a mesh.
    [[nodiscard]] bool is_faceted() const { return costs_.near_search > 0; }

    [[nodiscard]] virtual double distance(const glm::dvec3& point) const = 0;

    /// Lower and upper bounds on `distance`, which are quicker to compute where the exact distance is slow.
    [[nodiscard]] virtual Range distance_bounds(const glm::dvec3& point) const {
        const double exact = distance(point);
        return {exact, exact};
    }

    /// Whether a ball overlaps the shape or, for a radius of 0, whether `centre` is inside. Adds the query's
    /// cost to `work`.
    [[nodiscard]] bool overlaps_ball(const glm::dvec3& centre, double radius, FacetWork& work) const {
        work += costs_.bounds;
        // Try the cheap bounds first, then a search for nearby surface, and last an inside test.
        const Range bounds = distance_bounds(centre);
        if (bounds.high < radius || bounds.low >= radius) return bounds.high < radius;
        if (radius > 0) work += costs_.near_search;
        if (surface_within(centre, radius)) return true;
        if (bounds.low >= 0) return false;
        work += costs_.ray;
        return encloses(centre);
    }
    [[nodiscard]] bool overlaps_ball(const glm::dvec3& centre, double radius) const {
        FacetWork uncounted = 0;
        return overlaps_ball(centre, radius, uncounted);
    }

    /// Whether a ball contains part of the shape's surface. Adds the query's cost to `work`.
    [[nodiscard]] bool surface_in_ball(const glm::dvec3& centre, double radius, FacetWork& work) const {
        work += costs_.bounds;
        const Range bounds = distance_bounds(centre);
        if (bounds.low >= radius || bounds.high <= -radius) return false;
        if (bounds.low > -radius && bounds.high < radius) return true;
        work += costs_.near_search;
        return surface_within(centre, radius);
    }
    [[nodiscard]] bool surface_in_ball(const glm::dvec3& centre, double radius) const {
        FacetWork uncounted = 0;
        return surface_in_ball(centre, radius, uncounted);
    }

private:
    friend class ComplementSdf;

    /// Exact tests, which are called only where `distance_bounds` is inconclusive.
    [[nodiscard]] virtual bool surface_within(const glm::dvec3& point, double radius) const {
        return std::abs(distance(point)) < radius;
    }
    [[nodiscard]] virtual bool encloses(const glm::dvec3& point) const { return distance(point) < 0; }

    QueryCosts costs_;
};

/// Everything outside another shape. This is a container's wall.
class ComplementSdf final : public ShapeSdf {
public:
    explicit ComplementSdf(std::unique_ptr<const ShapeSdf> inside)
        : ShapeSdf(inside->costs()), inside_(std::move(inside)) {}

    [[nodiscard]] double distance(const glm::dvec3& point) const override {
        return -inside_->distance(point);
    }
    [[nodiscard]] Range distance_bounds(const glm::dvec3& point) const override {
        const Range bounds = inside_->distance_bounds(point);
        return {-bounds.high, -bounds.low};
    }

private:
    [[nodiscard]] bool surface_within(const glm::dvec3& point, double radius) const override {
        return inside_->surface_within(point, radius);
    }
    [[nodiscard]] bool encloses(const glm::dvec3& point) const override { return !inside_->encloses(point); }

    std::unique_ptr<const ShapeSdf> inside_;
};

/// The SDF of a 2D shape is valid only for points with Y = 0.
std::unique_ptr<const ShapeSdf> make_sdf(const ShapeGeometry& geometry, const Context& context);

struct Ball {
    glm::dvec3 centre = {0, 0, 0};
    double radius = 0;
};

/// Approximates the largest ball inside the shape, which must lie within `bounds`.
Ball largest_inscribed_ball(const ShapeSdf& sdf, const Box& bounds, const Context& context);

/// The points of a regular grid over [-1, 1] on each axis, with `steps` cells per unit.
std::vector<glm::dvec3> unit_grid_points(int dimensions, int steps);

/// Calls `visit` with the centre of each quadrant of a square (if `half.y` is 0) or each octant of a cube,
/// until it returns true. Returns whether it did.
template <class Visit>
bool any_child_cell(const glm::dvec3& centre, const glm::dvec3& half, const Visit& visit) {
    for (int child = 0; child < (half.y > 0 ? 8 : 4); ++child) {
        const glm::dvec3 side = {child & 1 ? 0.5 : -0.5, child & 4 ? 0.5 : -0.5, child & 2 ? 0.5 : -0.5};
        if (visit(centre + half * side)) return true;
    }
    return false;
}

}  // namespace tafoni::fill
