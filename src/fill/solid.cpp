#include "fill/solid.h"

#include "core/work.h"
#include "geometry/boundary.h"
#include "geometry/outlines.h"
#include "geometry/vectors.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>

namespace tafoni::fill {
namespace {

/// glm::abs branches, and a dart's signs cannot be predicted.
glm::dvec3 magnitudes(const glm::dvec3& vector) {
    return {std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)};
}

/// A flat form is made so tall that its top is never the nearest side.
glm::dvec3 with_height(const glm::dvec3& halves) {
    return {halves.x, halves.y > 0 ? halves.y : most_of(halves), halves.z};
}

class BallSolid final : public Solid {
public:
    [[nodiscard]] double distance(const glm::dvec3& point) const override { return glm::length(point) - 1; }
};

class CuboidSolid final : public Solid {
public:
    explicit CuboidSolid(const Cuboid& cuboid) : half_sides_(with_height(cuboid.half_sides)) {}

    [[nodiscard]] double distance(const glm::dvec3& point) const override {
        const glm::dvec3 beyond = magnitudes(point) - half_sides_;
        const double nearest = most_of(beyond);
        return (glm::length(beyond + magnitudes(beyond)) + nearest - std::abs(nearest)) / 2;
    }

private:
    glm::dvec3 half_sides_;
};

/// On the ground, a torus is a ring.
class RingSolid final : public Solid {
public:
    explicit RingSolid(const Ring& ring) : radius_(ring.radius()), tube_radius_(ring.tube_radius()) {}

    [[nodiscard]] double distance(const glm::dvec3& point) const override {
        return glm::length(glm::dvec2(glm::length(from_above(point)) - radius_, point.y)) - tube_radius_;
    }

private:
    double radius_;
    double tube_radius_;
};

class EllipsoidSolid final : public Solid {
public:
    explicit EllipsoidSolid(const Ellipsoid& ellipsoid)
        : axes_(with_height(ellipsoid.half_axes)), per_axis_(1.0 / axes_), shortest_(least_of(axes_)) {}

    /// The nearest point is axes^2 * point / (axes^2 + t) for the t that puts it on the surface. Newton's
    /// method finds t from below, on a form of the equation that is nearly straight (More and Sorensen,
    /// 1983).
    [[nodiscard]] double distance(const glm::dvec3& point) const override {
        constexpr int most_steps = 50;
        const glm::dvec3 place = glm::max(magnitudes(point), 1e-12 * shortest_);
        const glm::dvec3 excess = axes_ * axes_ - shortest_ * shortest_;
        double shift = most_of(axes_ * place - excess);
        for (int step = 0; step < most_steps; ++step) {
            const glm::dvec3 unit = axes_ * place / (excess + shift);
            const double length = glm::length(unit);
            if (length - 1 < 1e-13) break;
            shift += (length - 1) * length * length / glm::dot(unit, unit / (excess + shift));
        }
        return (shift - shortest_ * shortest_) * glm::length(place / (excess + shift));
    }

    /// By the tangent plane where the ray from the centre leaves, and by that point itself.
    [[nodiscard]] Range distance_bounds(const glm::dvec3& point) const override {
        const glm::dvec3 unit = point * per_axis_;
        const double ratio = glm::length(unit);
        if (ratio < 1e-9) return {-shortest_, -shortest_};
        return {(ratio - 1) * ratio / glm::length(unit * per_axis_),
                (ratio - 1) * (ratio > 1 ? glm::length(point) / ratio : shortest_)};
    }

private:
    glm::dvec3 axes_;
    glm::dvec3 per_axis_;
    double shortest_;
};

/// Measured on lacy outlines and meshes. A search costs about as much as its hierarchy is deep.
template <class Facet>
Solid::Costs costs_of(const std::vector<Facet>& facets) {
    const FacetWork depth = std::bit_width(facets.size());
    const FacetWork near = depth * (std::is_same_v<Facet, Face> ? 120 : 50);
    return {.bounds = 20, .near = near, .ray = 2 * near, .distance = 5 * near};
}

/// An outline or a mesh. A grid of distances answers most questions before the facets are asked.
template <class Facet>
class FacetedSolid final : public Solid {
public:
    FacetedSolid(std::vector<Facet> facets, const Box& bounds, int cells, const Context& context)
        : Solid(costs_of(facets)),
          boundary_(std::move(facets), context),
          bounds_(bounds),
          spacing_(most_of(bounds.size()) / cells),
          last_node_(glm::ceil(bounds.size() / spacing_)),
          nodes_(glm::ivec3(last_node_) + 1),
          distances_(static_cast<std::size_t>(nodes_.x) * nodes_.y * nodes_.z) {
        parallel_for(context, nodes_.z, [&](std::size_t z) {
            for (glm::ivec3 node = {0, 0, z}; node.y < nodes_.y; ++node.y) {
                throw_if_stopped(context);
                for (node.x = 0; node.x < nodes_.x; ++node.x)
                    distances_[index_of(node)] =
                        static_cast<float>(exact(bounds_.low + glm::dvec3(node) * spacing_));
            }
        });
    }

    [[nodiscard]] double distance(const glm::dvec3& point) const override { return exact(point); }

    /// A distance changes no faster than the point moves.
    [[nodiscard]] Range distance_bounds(const glm::dvec3& point) const override {
        constexpr double float_error = 1e-4;  // Of a cell, since no distance passes 500 cells.
        const glm::dvec3 place = (point - bounds_.low) * (1 / spacing_);
        const glm::ivec3 node(glm::clamp(place, glm::dvec3(0), last_node_) + 0.5);
        const double known = distances_[index_of(node)];
        const double error = (glm::distance(place, glm::dvec3(node)) + float_error) * spacing_;
        const double beyond = most_of(glm::max(bounds_.low - point, point - bounds_.high));
        return {beyond > 0 ? std::max(known - error, beyond) : known - error, known + error};
    }

private:
    [[nodiscard]] double exact(const glm::dvec3& point) const {
        return boundary_.nearest(point).distance * (boundary_.encloses(point) ? -1 : 1);
    }
    [[nodiscard]] bool surface_within(const glm::dvec3& point, double radius) const override {
        return radius > 0 && boundary_.comes_within(point, radius);
    }
    [[nodiscard]] bool encloses(const glm::dvec3& point) const override { return boundary_.encloses(point); }

    [[nodiscard]] std::size_t index_of(const glm::ivec3& node) const {
        return (static_cast<std::size_t>(node.z) * nodes_.y + node.y) * nodes_.x + node.x;
    }

    Boundary<Facet> boundary_;
    Box bounds_;
    double spacing_;
    glm::dvec3 last_node_;
    glm::ivec3 nodes_;
    std::vector<float> distances_;
};

}  // namespace

std::unique_ptr<const Solid> make_solid(const Form& form, const Context& context) {
    constexpr int outline_cells = 128;
    constexpr int mesh_cells = 48;
    using Made = std::unique_ptr<const Solid>;
    return std::visit(
        Cases{[](const Ball&) -> Made { return std::make_unique<BallSolid>(); },
              [](const Ellipsoid& ellipsoid) -> Made { return std::make_unique<EllipsoidSolid>(ellipsoid); },
              [](const Cuboid& cuboid) -> Made { return std::make_unique<CuboidSolid>(cuboid); },
              [](const Ring& ring) -> Made { return std::make_unique<RingSolid>(ring); },
              [&](const Outline& outline) -> Made {
                  const auto [low, high] = bounds_of(outline.loops);
                  return std::make_unique<FacetedSolid<Segment>>(
                      facets_of(outline.loops), Box{on_ground(low), on_ground(high)}, outline_cells, context);
              },
              [&](const Mesh& mesh) -> Made {
                  return std::make_unique<FacetedSolid<Face>>(facets_of(mesh), bounds_of(mesh), mesh_cells,
                                                              context);
              }},
        form);
}

std::vector<glm::dvec3> unit_lattice(int dimensions, int steps) {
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

// Halves the cells again and again, keeping those whose centres are deepest.
Sphere deepest_ball(const Solid& solid, const Box& bounds, const Context& context) {
    constexpr int halvings = 12;
    constexpr std::size_t kept_cells = 64;
    std::vector<Sphere> cells = {{bounds.centre(), -solid.distance(bounds.centre())}};
    Sphere deepest = cells.front();
    glm::dvec3 half = bounds.size() * 0.5;
    for (int i = 0; i < halvings; ++i, half *= 0.5) {
        std::vector<Sphere> parts;
        for (const Sphere& cell : cells) {
            throw_if_stopped(context);
            any_part(cell.centre, half, [&](const glm::dvec3& centre) {
                parts.push_back({centre, -solid.distance(centre)});
                return false;
            });
        }
        std::ranges::stable_sort(parts, std::greater(), &Sphere::radius);
        parts.resize(std::min(parts.size(), kept_cells));
        cells = std::move(parts);
        if (cells.front().radius > deepest.radius) deepest = cells.front();
    }
    return {deepest.centre, std::max(deepest.radius, 0.0)};
}

}  // namespace tafoni::fill
