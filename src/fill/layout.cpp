#include "fill/layout.h"

#include "core/fail.h"
#include "fill/choices.h"
#include "geometry/vectors.h"

#include <glm/geometric.hpp>

#include <algorithm>

namespace tafoni::fill {
namespace {

/// Something that belongs to so many dimensions.
struct Claim {
    std::string claimant;
    int dimensions;
};

int agreed_dimensions(const FillParams& params) {
    std::vector<Claim> claims;
    if (params.dimensions)
        claims.push_back({fmt::format("--dim {}", *params.dimensions), *params.dimensions});
    if (params.path.value) claims.push_back({"--path", 1});
    if (const int own = dimensions_of(params.container)) claims.push_back({"the container", own});
    for (const ShapeParams& shape : params.shapes) {
        if (!shape.model && !shape.rock.empty())
            fail(ErrorKind::bad_value, "The rock '{}' has not been made. Pass its recipe through with_rocks.",
                 shape.rock);
        if (!shape.model)
            claims.push_back({fmt::format("the shape '{}'", shape.shown_name()), dimensions_of(shape)});
    }
    for (const Claim& claim : claims) {
        if (claim.dimensions == claims.front().dimensions) continue;
        fail(ErrorKind::bad_value,
             "A filling cannot be both {}D, for {}, and {}D, for {}. Change one of them.",
             claims.front().dimensions, claims.front().claimant, claim.dimensions, claim.claimant);
    }
    return claims.empty() ? 2 : claims.front().dimensions;
}

template <class T, class Options>
void require_read(const Input<T, Options>& input) {
    if (!input.value && !input.file.path.empty())
        fail(ErrorKind::bad_value, "{} has not been read. Call read_inputs first.", input.file.path);
}

Stage make_stage(const FillParams& params, const Context& context) {
    validate(params);
    require_read(params.path);
    require_read(params.container.file);
    for (const ShapeParams& shape : params.shapes) require_read(shape.file);
    const int dimensions = agreed_dimensions(params);
    return {params, dimensions, make_container(params, dimensions, context),
            make_prototypes(params, dimensions, context)};
}

double farthest_coordinate(const Box& box) {
    return most_of(glm::max(glm::abs(box.low), glm::abs(box.high)));
}

/// A ball's mesh is shrunk as it is exported. Shrinking a concave shape could push it into another.
double margin_for(const Stage& stage) {
    constexpr double double_error = 4e-15;
    const double farthest = std::max(farthest_coordinate(stage.container.box),
                                     stage.dimensions == 1 ? stage.container.measure : 0);
    return std::max(double_error * farthest, stage.is_round() ? 0 : stage.float_error());
}

std::vector<std::string> remarks_on(const Stage& stage, const SizeLaw& law) {
    std::vector<std::string> remarks;
    if (law.exponent() > halting_exponent(stage)) {
        remarks.push_back(
            fmt::format("These shapes tend to run out of room above an exponent of about {:.2f}.",
                        halting_exponent(stage)));
    }
    if (stage.params.path.value && stage.params.size)
        remarks.emplace_back("A path has its own size, so --size changes nothing.");
    if (stage.params.container.file.options.ink && !stage.params.container.file.value)
        remarks.emplace_back(
            "--ink is for a container's picture. For a shape's, give --set shapes.0.file.ink=INK.");
    const BoxSize size = stage.params.size.value_or(BoxSize{});
    if (stage.dimensions < 3 && size.y != std::min(size.x, size.z))
        remarks.emplace_back("The middle side of --size is a height, which only --dim 3 uses.");
    if (stage.dimensions == 3 && stage.params.container.file.value && stage.params.size) {
        const glm::dvec3 sides = stage.container.box.size();
        remarks.push_back(fmt::format(
            "The container is scaled to {:.3g} x {:.3g} x {:.3g} m. --size auto keeps its own size.", sides.x,
            sides.y, sides.z));
    }
    return remarks;
}

}  // namespace

bool Stage::is_round() const {
    return std::ranges::all_of(prototypes, &Prototype::is_round);
}

Range Stage::size_per_side() const {
    const auto [least, most] = std::ranges::minmax_element(prototypes, {}, &Prototype::scale_per_side);
    return {2 * least->scale_per_side, 2 * most->scale_per_side};
}

glm::dvec3 Stage::mesh_origin() const {
    constexpr double far_in_diagonals = 16;
    const bool is_far =
        farthest_coordinate(container.box) > far_in_diagonals * glm::length(container.box.size());
    return is_far ? container.box.low : glm::dvec3(0);
}

double Stage::float_error() const {
    // Of the farthest coordinate: about five roundings of a float.
    constexpr double relative_error = 3e-7;
    const glm::dvec3 origin = mesh_origin();
    return relative_error * farthest_coordinate({container.box.low - origin, container.box.high - origin});
}

FillSummary Layout::summary(std::size_t placed) const {
    if (placed == 0) return {};
    const auto shapes = static_cast<double>(placed);
    return {static_cast<std::int64_t>(placed),
            law.coverage(shapes),
            {law.side(shapes - 1) * size_per_side().low, law.side(0) * size_per_side().high}};
}

Layout make_layout(const FillParams& params, const Context& context) {
    Stage stage = make_stage(params, context);
    const SizeLaw law = choose_law(stage);
    const double margin = margin_for(stage);
    const std::size_t count = choose_count(stage, law, margin, context);
    std::vector<double> shares;
    shares.reserve(stage.prototypes.size());
    for (const Prototype& prototype : stage.prototypes) shares.push_back(prototype.share);
    std::vector<std::string> remarks = remarks_on(stage, law);
    return {std::move(stage),  law, count, margin, Lottery(shares), Random(params.seed).fork("lots"),
            std::move(remarks)};
}

}  // namespace tafoni::fill
