// Prototypes: the distinct shapes that a space filling instances at many scales, with data precomputed for
// placing them. A ball is a segment, circle or sphere, by the number of dimensions.
#pragma once

#include "fill/fitted_model.h"
#include "fill/shape_sdf.h"

#include <string>
#include <vector>

namespace tafoni::fill {

/// One shape's geometry, with all that placing it needs. Lengths are at a scale of 1.
struct Prototype {
    std::string name;
    ShapeGeometry geometry;
    std::shared_ptr<const ShapeSdf> sdf;
    /// The expected fraction of the placed shapes that use this prototype.
    double weight = 1;
    /// The scale at which the shape's length, area or volume is 1. A shape with the measure of a square or
    /// cube of side s therefore has the scale s * radius_per_cube_edge.
    double radius_per_cube_edge = 1;
    double bounding_radius = 1;
    double fullness = 1;  ///< The fraction of its bounding ball that the shape fills.
    double solidity = 1;  ///< About the fraction of its convex hull that the shape fills.
    /// Approximately the largest ball inside the shape. Trial positions are for this ball's centre, since
    /// that point is in free space wherever the shape fits, at any scale.
    Ball inscribed;
    std::vector<glm::dvec3> boundary_points;  ///< One on each connected component of the surface.
    /// If set, exported meshes and textures show this model in place of the geometry.
    std::shared_ptr<const FittedModel> model;

    [[nodiscard]] bool is_ball() const { return std::holds_alternative<UnitBall>(geometry); }
};

/// The prototypes of all shapes with a non-zero weight. Their names are unique.
std::vector<Prototype> make_prototypes(const FillParams& params, int dimensions, const Context& context);

}  // namespace tafoni::fill
