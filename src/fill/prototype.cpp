#include "fill/prototype.h"

#include "core/fail.h"
#include "core/math.h"

#include <glm/geometric.hpp>

#include <array>
#include <map>
#include <set>

namespace tafoni::fill {
namespace {

constexpr std::size_t most_prototypes = 256;

/// By counting the points of a lattice. Planes in a few dozen directions stand in for the hull.
double solidity_of(const Solid& solid, int dimensions) {
    std::vector<glm::dvec3> hull = unit_lattice(dimensions, dimensions == 3 ? 12 : 32);
    std::vector<glm::dvec3> inside = hull;
    std::erase_if(inside, [&](const glm::dvec3& point) { return !solid.meets(point, 0); });
    for (const glm::dvec3& direction : unit_lattice(dimensions, dimensions == 3 ? 2 : 4)) {
        double farthest = -1e300;
        for (const glm::dvec3& point : inside) farthest = std::max(farthest, glm::dot(point, direction));
        std::erase_if(hull, [&](const glm::dvec3& point) { return glm::dot(point, direction) > farthest; });
    }
    return static_cast<double>(inside.size() + 1) / static_cast<double>(hull.size() + 1);
}

Prototype make_prototype(std::string name, Form form, double weight, int dimensions, const Context& context) {
    Prototype made = {.name = std::move(name), .solid = make_solid(form, context), .share = weight};
    const double measure = measure_of(form, dimensions);
    made.scale_per_side = math::pow(measure, -1.0 / dimensions);
    made.reach = reach_of(form);
    made.fullness = measure / (measure_of(Ball{}, dimensions) * math::pow(made.reach, dimensions));
    const bool may_be_concave = std::holds_alternative<Ring>(form) || std::holds_alternative<Outline>(form) ||
                                std::holds_alternative<Mesh>(form);
    if (may_be_concave) made.solidity = solidity_of(*made.solid, dimensions);
    const glm::dvec3 corner = {1, dimensions == 3 ? 1 : 0, 1};
    made.core = deepest_ball(*made.solid, {-corner, corner}, context);
    made.boundary_points = boundary_points(form);
    made.form = std::move(form);
    return made;
}

/// Names that several share become star_1, star_2 and so on.
void number_namesakes(std::vector<Prototype>& prototypes) {
    std::multiset<std::string> given;
    for (const Prototype& prototype : prototypes) given.insert(prototype.name);
    std::map<std::string, int> numbers;
    for (Prototype& prototype : prototypes) {
        const std::string name = prototype.name;
        if (given.count(name) == 1) continue;
        while (given.contains(prototype.name)) prototype.name = fmt::format("{}_{}", name, ++numbers[name]);
    }
}

}  // namespace

std::vector<Prototype> make_prototypes(const FillParams& params, int dimensions, const Context& context) {
    constexpr std::array balls = {ShapeKind::segment, ShapeKind::circle, ShapeKind::sphere};
    std::vector<ShapeParams> shapes = params.shapes;
    if (shapes.empty()) shapes.push_back({.kind = balls[dimensions - 1]});

    std::vector<Prototype> prototypes;
    double total = 0;
    for (int i = 0; i < std::ssize(shapes); ++i) {
        if (shapes[i].weight == 0) continue;
        total += shapes[i].weight;
        const auto model =
            shapes[i].model ? std::make_shared<const FittedModel>(shapes[i].model, dimensions) : nullptr;
        std::vector<Form> forms =
            model ? std::vector{model->form()} : forms_of(shapes[i], Random(params.seed).fork("shape", i));
        if (prototypes.size() + forms.size() > most_prototypes)
            fail(ErrorKind::bad_value,
                 "A filling can mix {} forms, of which a pebble or a rock is 12. Give fewer shapes.",
                 most_prototypes);
        const double weight = shapes[i].weight / static_cast<double>(forms.size());
        for (Form& form : forms)
            prototypes.push_back(
                make_prototype(shapes[i].shown_name(), std::move(form), weight, dimensions, context));
        prototypes.back().model = model;
    }
    if (prototypes.empty())
        fail(ErrorKind::bad_value, "Every shape has a weight of 0. Give one more than that.");
    for (Prototype& prototype : prototypes) prototype.share /= total;
    number_namesakes(prototypes);
    return prototypes;
}

}  // namespace tafoni::fill
