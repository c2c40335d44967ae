// Every test of shape against shape is made of distances from points, so each form needs only its own.
#pragma once

#include <tafoni/core/context.h>

#include "fill/form.h"

#include <cmath>
#include <memory>

namespace tafoni::fill {

/// What questions to outlines and meshes have cost, in about nanoseconds of one core. It is counted and not
/// timed, so it is the same on every machine.
using FacetWork = std::uint64_t;

/// A form as signed distances, which are negative inside it.
class Solid {
public:
    /// Of one question, which is nothing unless the solid has facets.
    struct Costs {
        FacetWork bounds = 0;
        /// A search of the facets near a point, of those along a ray, and for the nearest of all.
        FacetWork near = 0;
        FacetWork ray = 0;
        FacetWork distance = 0;
    };

    Solid() = default;
    explicit Solid(const Costs& costs) : costs_(costs) {}
    virtual ~Solid() = default;

    [[nodiscard]] const Costs& costs() const { return costs_; }
    [[nodiscard]] bool has_facets() const { return costs_.near > 0; }

    [[nodiscard]] virtual double distance(const glm::dvec3& point) const = 0;

    /// Quicker, where the distance itself is slow.
    [[nodiscard]] virtual Range distance_bounds(const glm::dvec3& point) const {
        const double exact = distance(point);
        return {exact, exact};
    }

    /// Whether a ball overlaps the solid.
    [[nodiscard]] bool meets(const glm::dvec3& centre, double radius, FacetWork& work) const {
        work += costs_.bounds;
        const Range bounds = distance_bounds(centre);
        if (bounds.high < radius || bounds.low >= radius) return bounds.high < radius;
        if (radius > 0) work += costs_.near;
        if (surface_within(centre, radius)) return true;
        if (bounds.low >= 0) return false;
        work += costs_.ray;
        return encloses(centre);
    }
    [[nodiscard]] bool meets(const glm::dvec3& centre, double radius) const {
        FacetWork uncounted = 0;
        return meets(centre, radius, uncounted);
    }

    /// Whether a ball holds some of the surface.
    [[nodiscard]] bool borders(const glm::dvec3& centre, double radius, FacetWork& work) const {
        work += costs_.bounds;
        const Range bounds = distance_bounds(centre);
        if (bounds.low >= radius || bounds.high <= -radius) return false;
        if (bounds.low > -radius && bounds.high < radius) return true;
        work += costs_.near;
        return surface_within(centre, radius);
    }
    [[nodiscard]] bool borders(const glm::dvec3& centre, double radius) const {
        FacetWork uncounted = 0;
        return borders(centre, radius, uncounted);
    }

private:
    friend class Outside;

    /// These are asked only where the bounds cannot tell.
    [[nodiscard]] virtual bool surface_within(const glm::dvec3& point, double radius) const {
        return std::abs(distance(point)) < radius;
    }
    [[nodiscard]] virtual bool encloses(const glm::dvec3& point) const { return distance(point) < 0; }

    Costs costs_;
};

/// All that is not in another solid: a container's wall.
class Outside final : public Solid {
public:
    explicit Outside(std::unique_ptr<const Solid> inside)
        : Solid(inside->costs()), inside_(std::move(inside)) {}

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

    std::unique_ptr<const Solid> inside_;
};

/// A flat form's solid is for points on the ground.
std::unique_ptr<const Solid> make_solid(const Form& form, const Context& context);

struct Sphere {
    glm::dvec3 centre = {0, 0, 0};
    double radius = 0;
};

/// Nearly the largest ball that fits in the solid, which lies within `bounds`.
Sphere deepest_ball(const Solid& solid, const Box& bounds, const Context& context);

/// The points of a cubic or square lattice that lie from -1 to 1, with `steps` to the unit.
std::vector<glm::dvec3> unit_lattice(int dimensions, int steps);

/// Calls `visit` with the centre of each half-size part of a square (if `half` has no Y) or cube, until it
/// returns true.
template <class Visit>
bool any_part(const glm::dvec3& centre, const glm::dvec3& half, const Visit& visit) {
    for (int part = 0; part < (half.y > 0 ? 8 : 4); ++part) {
        const glm::dvec3 side = {part & 1 ? 0.5 : -0.5, part & 4 ? 0.5 : -0.5, part & 2 ? 0.5 : -0.5};
        if (visit(centre + half * side)) return true;
    }
    return false;
}

}  // namespace tafoni::fill
