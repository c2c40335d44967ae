#pragma once

#include "fill/fitted_model.h"
#include "fill/solid.h"

#include <string>
#include <vector>

namespace tafoni::fill {

/// One form, with all that placing it needs. Lengths are at a scale of 1.
struct Prototype {
    std::string name;
    Form form;
    std::shared_ptr<const Solid> solid;
    double share = 1;  ///< Of the shapes placed.
    /// Its scale at a measure of 1.
    double scale_per_side = 1;
    double reach = 1;
    /// Its share of its bounding ball, and about that of its convex hull.
    double fullness = 1;
    double solidity = 1;
    /// A ball deep in the material. Darts aim its centre, which is free wherever the shape fits at any scale.
    Sphere core;
    std::vector<glm::dvec3> boundary_points;
    /// If there is one, meshes and maps show it in place of the form.
    std::shared_ptr<const FittedModel> model;

    [[nodiscard]] bool is_round() const { return std::holds_alternative<Ball>(form); }
};

/// Of the shapes that have a weight, each with a name of its own.
std::vector<Prototype> make_prototypes(const FillParams& params, int dimensions, const Context& context);

}  // namespace tafoni::fill
