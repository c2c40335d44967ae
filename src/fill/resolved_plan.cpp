#include "fill/resolved_plan.h"

#include "core/fail.h"
#include "core/vector_math.h"
#include "fill/size_choice.h"
#include "geometry/vectors.h"

#include <algorithm>
#include <cassert>

namespace tafoni::fill {
namespace {

/// A parameter that implies a number of dimensions, and its name for the error message.
struct DimensionConstraint {
    std::string source;
    int dimensions;
};

/// The number of dimensions that the parameters imply, or 2 if none does. Throws if they disagree.
int agreed_dimensions(const FillParams& params) {
    std::vector<DimensionConstraint> constraints;
    if (params.dimensions)
        constraints.push_back({fmt::format("--dim {}", *params.dimensions), *params.dimensions});
    if (params.path.value) constraints.push_back({"--path", 1});
    if (const int implied = dimensions_of(params.container))
        constraints.push_back({"the container", implied});
    for (const ShapeParams& shape : params.shapes) {
        if (!shape.model && !shape.rock.empty())
            fail(ErrorKind::bad_value, "The rock '{}' has not been made. Pass its recipe through with_rocks.",
                 shape.rock);
        if (!shape.model)
            constraints.push_back({fmt::format("the shape '{}'", shape.shown_name()), dimensions_of(shape)});
    }
    for (const DimensionConstraint& constraint : constraints) {
        if (constraint.dimensions == constraints.front().dimensions) continue;
        fail(ErrorKind::bad_value,
             "A filling cannot be both {}D, for {}, and {}D, for {}. Change one of them.",
             constraints.front().dimensions, constraints.front().source, constraint.dimensions,
             constraint.source);
    }
    return constraints.empty() ? 2 : constraints.front().dimensions;
}

/// Throws if a parameter names a file whose contents have not been loaded.
template <class T, class Options>
void require_loaded(const Input<T, Options>& input) {
    if (!input.value && !input.file.path.empty())
        fail(ErrorKind::bad_value, "{} has not been read. Call read_inputs first.", input.file.path);
}

FillProblem make_problem(const FillParams& params, const Context& context) {
    validate(params);
    require_loaded(params.path);
    require_loaded(params.container.file);
    for (const ShapeParams& shape : params.shapes) require_loaded(shape.file);
    const int dimensions = agreed_dimensions(params);
    return {params, dimensions, make_container(params, dimensions, context),
            make_prototypes(params, dimensions, context)};
}

double farthest_coordinate(const Box& box) {
    return max_component(glm::max(glm::abs(box.low), glm::abs(box.high)));
}

/// The distance to keep between shapes so that rounding cannot make them overlap. It covers rounding to
/// 32-bit floats in mesh files, unless all shapes are balls: those are shrunk on export instead. Shrinking a
/// concave shape could push it into another.
double rounding_margin(const FillProblem& problem) {
    // Relative to the farthest coordinate: a few dozen roundings of a double.
    constexpr double double_error = 4e-15;
    const double farthest = std::max(farthest_coordinate(problem.container.box),
                                     problem.dimensions == 1 ? problem.container.measure : 0);
    return std::max(double_error * farthest, problem.all_balls() ? 0 : problem.float_error());
}

std::vector<std::string> collect_warnings(const FillProblem& problem, const SizeLaw& law) {
    std::vector<std::string> remarks;
    if (law.exponent() > max_feasible_exponent(problem)) {
        remarks.push_back(
            fmt::format("These shapes tend to run out of room above an exponent of about {:.2f}.",
                        max_feasible_exponent(problem)));
    }
    if (problem.params.path.value && problem.params.size)
        remarks.emplace_back("A path has its own size, so --size changes nothing.");
    if (problem.params.container.file.options.ink && !problem.params.container.file.value)
        remarks.emplace_back(
            "--ink is for a container's picture. For a shape's, give --set shapes.0.file.ink=INK.");
    const BoxSize size = problem.params.size.value_or(BoxSize{});
    if (problem.dimensions < 3 && size.y != std::min(size.x, size.z))
        remarks.emplace_back("The middle side of --size is a height, which only --dim 3 uses.");
    if (problem.dimensions == 3 && problem.params.container.file.value && problem.params.size) {
        const glm::dvec3 sides = problem.container.box.size();
        remarks.push_back(fmt::format(
            "The container is scaled to {:.3g} x {:.3g} x {:.3g} m. --size auto keeps its own size.", sides.x,
            sides.y, sides.z));
    }
    return remarks;
}

}  // namespace

bool FillProblem::all_balls() const {
    return std::ranges::all_of(prototypes, &Prototype::is_ball);
}

Range FillProblem::diameter_per_cube_edge() const {
    const auto [smallest, biggest] =
        std::ranges::minmax_element(prototypes, {}, &Prototype::radius_per_cube_edge);
    return {2 * smallest->radius_per_cube_edge, 2 * biggest->radius_per_cube_edge};
}

glm::dvec3 FillProblem::mesh_origin() const {
    constexpr double far_in_diagonals = 16;
    const bool is_far =
        farthest_coordinate(container.box) > far_in_diagonals * math::length(container.box.size());
    return is_far ? container.box.low : glm::dvec3(0);
}

double FillProblem::float_error() const {
    // Relative to the farthest coordinate: about five roundings of a float.
    constexpr double relative_error = 3e-7;
    const glm::dvec3 origin = mesh_origin();
    return relative_error * farthest_coordinate({container.box.low - origin, container.box.high - origin});
}

FillSummary ResolvedPlan::summary(std::size_t placed) const {
    if (placed == 0) return {};
    const auto shapes = static_cast<double>(placed);
    return {
        static_cast<std::int64_t>(placed),
        law.coverage(shapes),
        {law.side(shapes - 1) * diameter_per_cube_edge().low, law.side(0) * diameter_per_cube_edge().high}};
}

ResolvedPlan resolve_plan(const FillParams& params, const Context& context) {
    FillProblem problem = make_problem(params, context);
    const SizeLaw law = choose_law(problem);
    const double margin = rounding_margin(problem);
    const std::size_t count = choose_count(problem, law, margin, context);
    assert(count >= 1);
    std::vector<double> weights;
    weights.reserve(problem.prototypes.size());
    for (const Prototype& prototype : problem.prototypes) weights.push_back(prototype.weight);
    std::vector<std::string> remarks = collect_warnings(problem, law);
    return {std::move(problem),
            law,
            count,
            margin,
            DiscreteDistribution(weights),
            Random(params.seed).fork("lots"),  // Picks each shape's prototype.
            std::move(remarks)};
}

}  // namespace tafoni::fill
