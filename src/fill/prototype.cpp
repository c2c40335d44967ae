#include "fill/prototype.h"

#include "core/fail.h"
#include "core/math.h"
#include "core/vector_math.h"

#include <array>
#include <cassert>
#include <map>
#include <set>

namespace tafoni::fill {
namespace {

constexpr std::size_t max_prototypes = 256;

/// The fraction of its convex hull that a shape fills, by counting grid points. Support planes in a few dozen
/// directions approximate the hull.
double estimate_solidity(const ShapeSdf& sdf, int dimensions) {
    std::vector<glm::dvec3> hull = unit_grid_points(dimensions, dimensions == 3 ? 12 : 32);
    std::vector<glm::dvec3> inside = hull;
    std::erase_if(inside, [&](const glm::dvec3& point) { return !sdf.overlaps_ball(point, 0); });
    for (const glm::dvec3& direction : unit_grid_points(dimensions, dimensions == 3 ? 2 : 4)) {
        double farthest = -1e300;
        for (const glm::dvec3& point : inside) farthest = std::max(farthest, math::dot(point, direction));
        std::erase_if(hull, [&](const glm::dvec3& point) { return math::dot(point, direction) > farthest; });
    }
    // Adding 1 avoids 0 / 0 for a shape so thin that it misses every grid point.
    return static_cast<double>(inside.size() + 1) / static_cast<double>(hull.size() + 1);
}

Prototype make_prototype(std::string name, ShapeGeometry geometry, double weight, int dimensions,
                         const Context& context) {
    Prototype prototype = {.name = std::move(name), .sdf = make_sdf(geometry, context), .weight = weight};
    const double measure = measure_of(geometry, dimensions);
    prototype.radius_per_cube_edge = math::pow(measure, -1.0 / dimensions);
    prototype.bounding_radius = bounding_radius_of(geometry);
    prototype.fullness =
        measure / (measure_of(UnitBall{}, dimensions) * math::pow(prototype.bounding_radius, dimensions));
    const bool may_be_concave = std::holds_alternative<Ring>(geometry) ||
                                std::holds_alternative<Outline>(geometry) ||
                                std::holds_alternative<Mesh>(geometry);
    if (may_be_concave) prototype.solidity = estimate_solidity(*prototype.sdf, dimensions);
    const glm::dvec3 corner = {1, dimensions == 3 ? 1 : 0, 1};
    prototype.inscribed = largest_inscribed_ball(*prototype.sdf, {-corner, corner}, context);
    prototype.boundary_points = boundary_points(geometry);
    prototype.geometry = std::move(geometry);
    return prototype;
}

/// Duplicate names become star_1, star_2 and so on.
void make_names_unique(std::vector<Prototype>& prototypes) {
    std::multiset<std::string> original_names;
    for (const Prototype& prototype : prototypes) original_names.insert(prototype.name);
    std::map<std::string, int> numbers;
    for (Prototype& prototype : prototypes) {
        const std::string name = prototype.name;
        if (original_names.count(name) == 1) continue;
        while (original_names.contains(prototype.name))
            prototype.name = fmt::format("{}_{}", name, ++numbers[name]);
    }
}

}  // namespace

std::vector<Prototype> make_prototypes(const FillParams& params, int dimensions, const Context& context) {
    assert(dimensions >= 1 && dimensions <= 3);
    constexpr std::array balls = {ShapeKind::segment, ShapeKind::circle, ShapeKind::sphere};
    std::vector<ShapeParams> shapes = params.shapes;
    if (shapes.empty()) shapes.push_back({.kind = balls[dimensions - 1]});

    std::vector<Prototype> prototypes;
    double total_weight = 0;
    for (int i = 0; i < std::ssize(shapes); ++i) {
        if (shapes[i].weight == 0) continue;
        total_weight += shapes[i].weight;
        const auto model =
            shapes[i].model ? std::make_shared<const FittedModel>(shapes[i].model, dimensions) : nullptr;
        std::vector<ShapeGeometry> variants =
            model ? std::vector{model->geometry()}
                  : geometry_variants(shapes[i], Random(params.seed).fork("shape", i));
        if (prototypes.size() + variants.size() > max_prototypes)
            fail(ErrorKind::bad_value,
                 "A filling can mix {} forms, of which a pebble or a rock is 12. Give fewer shapes.",
                 max_prototypes);
        const double weight = shapes[i].weight / static_cast<double>(variants.size());
        for (ShapeGeometry& geometry : variants)
            prototypes.push_back(
                make_prototype(shapes[i].shown_name(), std::move(geometry), weight, dimensions, context));
        prototypes.back().model = model;
    }
    if (prototypes.empty())
        fail(ErrorKind::bad_value, "Every shape has a weight of 0. Give one more than that.");
    for (Prototype& prototype : prototypes) prototype.weight /= total_weight;
    make_names_unique(prototypes);
    return prototypes;
}

}  // namespace tafoni::fill
