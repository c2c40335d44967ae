#include "fill/shape_sdf.h"

#include "core/vector_math.h"
#include "core/work.h"
#include "geometry/facet_bvh.h"
#include "geometry/outlines.h"
#include "geometry/vectors.h"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <cassert>

namespace tafoni::fill {
namespace {

/// Unlike glm::abs, this has no branches, which the signs of random points would mispredict.
glm::dvec3 branchless_abs(const glm::dvec3& vector) {
    return {std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)};
}

/// Extrudes a 2D shape along Y so that a 3D distance formula can be used. The height is large enough that,
/// from Y = 0, the top and bottom are never the nearest faces.
glm::dvec3 extruded_half_extents(const glm::dvec3& halves) {
    return {halves.x, halves.y > 0 ? halves.y : max_component(halves), halves.z};
}

class BallSdf final : public ShapeSdf {
public:
    [[nodiscard]] double distance(const glm::dvec3& point) const override { return math::length(point) - 1; }
};

class CuboidSdf final : public ShapeSdf {
public:
    explicit CuboidSdf(const Cuboid& cuboid) : half_sides_(extruded_half_extents(cuboid.half_sides)) {}

    [[nodiscard]] double distance(const glm::dvec3& point) const override {
        const glm::dvec3 beyond = branchless_abs(point) - half_sides_;
        const double max_beyond = max_component(beyond);
        // The usual box SDF is length(max(beyond, 0)) + min(max_beyond, 0). Branches are avoided with
        //     max(x, 0) = (x + |x|) / 2 and min(x, 0) = (x - |x|) / 2.
        return (math::length(beyond + branchless_abs(beyond)) + max_beyond - std::abs(max_beyond)) / 2;
    }

private:
    glm::dvec3 half_sides_;
};

/// A torus, whose section at Y = 0 is also the 2D ring.
class RingSdf final : public ShapeSdf {
public:
    explicit RingSdf(const Ring& ring) : radius_(ring.radius()), tube_radius_(ring.tube_radius()) {}

    [[nodiscard]] double distance(const glm::dvec3& point) const override {
        return math::length(glm::dvec2(math::length(from_above(point)) - radius_, point.y)) - tube_radius_;
    }

private:
    double radius_;
    double tube_radius_;
};

class EllipsoidSdf final : public ShapeSdf {
public:
    explicit EllipsoidSdf(const Ellipsoid& ellipsoid)
        : half_axes_(extruded_half_extents(ellipsoid.half_axes)),
          inverse_half_axes_(1.0 / half_axes_),
          min_half_axis_(min_component(half_axes_)) {}

    /// With half-axes a, the surface point nearest to p is, per component,
    ///
    ///     q = a^2 * p / (a^2 + t), for the t at which |q / a| = 1,
    ///
    /// and the signed distance is t * |p / (a^2 + t)|. Newton's method finds t from below, by solving the
    /// nearly linear equation 1 / |q / a| = 1 (More and Sorensen, 1983).
    [[nodiscard]] double distance(const glm::dvec3& point) const override {
        constexpr int max_steps = 50;
        const glm::dvec3 abs_point = glm::max(branchless_abs(point), 1e-12 * min_half_axis_);
        // The iteration solves for shift = t + min(a)^2, so a^2 + t = excess + shift. `unit` is q / a.
        const glm::dvec3 excess = half_axes_ * half_axes_ - min_half_axis_ * min_half_axis_;
        double shift = max_component(half_axes_ * abs_point - excess);
        for (int step = 0; step < max_steps; ++step) {
            const glm::dvec3 unit = half_axes_ * abs_point / (excess + shift);
            const double length = math::length(unit);
            if (length - 1 < 1e-13) break;
            shift += (length - 1) * length * length / math::dot(unit, unit / (excess + shift));
        }
        return (shift - min_half_axis_ * min_half_axis_) * math::length(abs_point / (excess + shift));
    }

    /// Bounded by the distances to the point where the ray from the centre crosses the surface, and to the
    /// tangent plane there.
    [[nodiscard]] Range distance_bounds(const glm::dvec3& point) const override {
        const glm::dvec3 unit = point * inverse_half_axes_;
        // The point's distance from the centre, over the surface's along the same ray.
        const double ratio = math::length(unit);
        if (ratio < 1e-9) return {-min_half_axis_, -min_half_axis_};
        return {(ratio - 1) * ratio / math::length(unit * inverse_half_axes_),
                (ratio - 1) * (ratio > 1 ? math::length(point) / ratio : min_half_axis_)};
    }

private:
    glm::dvec3 half_axes_;
    glm::dvec3 inverse_half_axes_;
    double min_half_axis_;
};

/// The costs were measured on lacy outlines and meshes. A search's cost is about proportional to the depth of
/// the BVH. A `Facet` is a `Segment` in 2D, or a `Face` (a triangle) in 3D.
template <class Facet>
ShapeSdf::QueryCosts facet_query_costs(const std::vector<Facet>& facets) {
    const FacetWork depth = std::bit_width(facets.size());
    const FacetWork near_search = depth * (std::is_same_v<Facet, Face> ? 120 : 50);
    return {.bounds = 20, .near_search = near_search, .ray = 2 * near_search, .distance = 5 * near_search};
}

/// An outline or a mesh. A grid of precomputed distances settles most queries without searching the facets.
template <class Facet>
class FacetedSdf final : public ShapeSdf {
public:
    /// `cells` is the number of grid cells along the longest side of `bounds`.
    FacetedSdf(std::vector<Facet> facets, const Box& bounds, int cells, const Context& context)
        : ShapeSdf(facet_query_costs(facets)),
          facet_bvh_(std::move(facets), context),
          bounds_(bounds),
          spacing_(max_component(bounds.size()) / cells),
          last_node_(glm::ceil(bounds.size() / spacing_)),
          node_counts_(glm::ivec3(last_node_) + 1),
          distances_(static_cast<std::size_t>(node_counts_.x) * node_counts_.y * node_counts_.z) {
        parallel_for(context, node_counts_.z, [&](std::size_t z) {
            for (glm::ivec3 node = {0, 0, z}; node.y < node_counts_.y; ++node.y) {
                throw_if_stopped(context);
                for (node.x = 0; node.x < node_counts_.x; ++node.x)
                    distances_[index_of(node)] =
                        static_cast<float>(exact_distance(bounds_.low + glm::dvec3(node) * spacing_));
            }
        });
    }

    [[nodiscard]] double distance(const glm::dvec3& point) const override { return exact_distance(point); }

    /// Bounds the distance by that at the nearest grid node, since a distance field is 1-Lipschitz.
    [[nodiscard]] Range distance_bounds(const glm::dvec3& point) const override {
        constexpr double float_error = 1e-4;  // In cells. It suffices since no distance exceeds 500 cells.
        const glm::dvec3 grid_position = (point - bounds_.low) * (1 / spacing_);
        const glm::ivec3 node(glm::clamp(grid_position, glm::dvec3(0), last_node_) + 0.5);
        const double node_distance = distances_[index_of(node)];
        const double error = (math::distance(grid_position, glm::dvec3(node)) + float_error) * spacing_;
        // A point outside the bounding box is at least this far from the shape.
        const double beyond = max_component(glm::max(bounds_.low - point, point - bounds_.high));
        return {beyond > 0 ? std::max(node_distance - error, beyond) : node_distance - error,
                node_distance + error};
    }

private:
    [[nodiscard]] double exact_distance(const glm::dvec3& point) const {
        return facet_bvh_.nearest(point).distance * (facet_bvh_.encloses(point) ? -1 : 1);
    }
    [[nodiscard]] bool surface_within(const glm::dvec3& point, double radius) const override {
        return radius > 0 && facet_bvh_.comes_within(point, radius);
    }
    [[nodiscard]] bool encloses(const glm::dvec3& point) const override { return facet_bvh_.encloses(point); }

    [[nodiscard]] std::size_t index_of(const glm::ivec3& node) const {
        return (static_cast<std::size_t>(node.z) * node_counts_.y + node.y) * node_counts_.x + node.x;
    }

    FacetBvh<Facet> facet_bvh_;
    Box bounds_;
    double spacing_;                ///< The distance between grid nodes.
    glm::dvec3 last_node_;          ///< The highest node index on each axis.
    glm::ivec3 node_counts_;        ///< The node count on each axis.
    std::vector<float> distances_;  ///< X varies fastest, then Y, then Z.
};

}  // namespace

std::unique_ptr<const ShapeSdf> make_sdf(const ShapeGeometry& geometry, const Context& context) {
    constexpr int outline_cells = 128;
    constexpr int mesh_cells = 48;
    using SdfPointer = std::unique_ptr<const ShapeSdf>;
    return std::visit(
        Overloaded{[](const UnitBall&) -> SdfPointer { return std::make_unique<BallSdf>(); },
                   [](const Ellipsoid& ellipsoid) -> SdfPointer {
                       return std::make_unique<EllipsoidSdf>(ellipsoid);
                   },
                   [](const Cuboid& cuboid) -> SdfPointer { return std::make_unique<CuboidSdf>(cuboid); },
                   [](const Ring& ring) -> SdfPointer { return std::make_unique<RingSdf>(ring); },
                   [&](const Outline& outline) -> SdfPointer {
                       const auto [low, high] = bounds_of(outline.loops);
                       return std::make_unique<FacetedSdf<Segment>>(facets_of(outline.loops),
                                                                    Box{on_ground(low), on_ground(high)},
                                                                    outline_cells, context);
                   },
                   [&](const Mesh& mesh) -> SdfPointer {
                       return std::make_unique<FacetedSdf<Face>>(facets_of(mesh), bounds_of(mesh), mesh_cells,
                                                                 context);
                   }},
        geometry);
}

std::vector<glm::dvec3> unit_grid_points(int dimensions, int steps) {
    assert(steps > 0);
    const int layers = dimensions == 3 ? steps : 0;
    std::vector<glm::dvec3> points;
    for (int z = -steps; z <= steps; ++z) {
        for (int y = -layers; y <= layers; ++y) {
            for (int x = -steps; x <= steps; ++x)
                points.push_back(glm::dvec3(x, y, z) / static_cast<double>(steps));
        }
    }
    return points;
}

// A beam search: subdivides repeatedly, keeping the cells whose centres are deepest inside.
Ball largest_inscribed_ball(const ShapeSdf& sdf, const Box& bounds, const Context& context) {
    constexpr int halvings = 12;
    constexpr std::size_t beam_width = 64;
    std::vector<Ball> cells = {{bounds.centre(), -sdf.distance(bounds.centre())}};
    Ball deepest = cells.front();
    glm::dvec3 half = bounds.size() * 0.5;
    for (int i = 0; i < halvings; ++i, half *= 0.5) {
        std::vector<Ball> children;
        for (const Ball& cell : cells) {
            throw_if_stopped(context);
            any_child_cell(cell.centre, half, [&](const glm::dvec3& centre) {
                children.push_back({centre, -sdf.distance(centre)});
                return false;
            });
        }
        std::ranges::stable_sort(children, std::greater(), &Ball::radius);
        children.resize(std::min(children.size(), beam_width));
        cells = std::move(children);
        if (cells.front().radius > deepest.radius) deepest = cells.front();
    }
    return {deepest.centre, std::max(deepest.radius, 0.0)};
}

}  // namespace tafoni::fill
