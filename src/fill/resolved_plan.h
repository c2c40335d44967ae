// The internals of a `FillPlan`: everything that is decided about a space filling before any shape is placed.
// A filling packs a container with `count` ever smaller shapes. Each is a scaled instance of a prototype (a
// unit-sized shape), and the size law gives its length, area or volume from its index. Lengths are in metres.
#pragma once

#include <tafoni/fill/fill.h>

#include "core/discrete_distribution.h"
#include "fill/container.h"
#include "fill/prototype.h"
#include "fill/size_law.h"

namespace tafoni::fill {

/// The validated inputs of a filling: the container, and the shapes to fill it with.
struct FillProblem {
    FillParams params;
    int dimensions = 2;
    Container container;
    std::vector<Prototype> prototypes;

    /// Whether every prototype is a segment, circle or sphere.
    [[nodiscard]] bool all_balls() const;
    /// Converts `SizeLaw::side` (the side of a square or cube of equal area or volume) to a shape's size,
    /// which is twice its scale. The factor depends on the prototype, so this is its least and greatest
    /// value.
    [[nodiscard]] Range diameter_per_cube_edge() const;
    /// The origin of exported meshes: the world's origin, unless the container is far from it.
    [[nodiscard]] glm::dvec3 mesh_origin() const;
    /// The most that the gap between two shapes can shrink when a mesh file rounds them to 32-bit floats.
    [[nodiscard]] double float_error() const;
};

/// A problem, with the choices that were derived from it.
struct ResolvedPlan : FillProblem {
    SizeLaw law;
    std::size_t count = 0;
    /// The distance kept between all shapes, so that rounding causes no overlap.
    double margin = 0;
    /// These two pick each shape's prototype, by weight.
    DiscreteDistribution prototype_distribution;
    Random prototype_random;
    /// Notes for the user on parameters that may not do what was meant.
    std::vector<std::string> remarks;

    [[nodiscard]] std::size_t prototype_of(std::size_t index) const {
        return prototypes.size() == 1
                   ? 0
                   : prototype_distribution.pick(prototype_random.uniform(static_cast<std::int64_t>(index)));
    }
    [[nodiscard]] double scale_of(std::size_t index, std::size_t prototype) const {
        return law.side(static_cast<double>(index)) * prototypes[prototype].radius_per_cube_edge;
    }
    /// The distance that a shape of this scale keeps from earlier shapes and from the container's wall.
    /// `params.gap` is a fraction of the shape's size.
    [[nodiscard]] double clearance(double scale) const { return 2 * params.gap * scale + margin; }

    [[nodiscard]] FillSummary summary(std::size_t placed) const;
};

ResolvedPlan resolve_plan(const FillParams& params, const Context& context);

}  // namespace tafoni::fill
