// Collision proxies for the textured models, such as rocks, that a space filling can pack as its shapes.
#pragma once

#include "fill/shape_geometry.h"

namespace tafoni::fill {

/// A shape's model, and the proxy geometry that stands for it during placement: a convex outline in 2D, or a
/// coarse LOD in 3D. Both are scaled to a bounding radius of 1.
class FittedModel {
public:
    FittedModel(std::shared_ptr<const ShapeModel> model, int dimensions);

    [[nodiscard]] const ShapeGeometry& geometry() const { return geometry_; }
    /// The number of LODs that `painted` returns.
    [[nodiscard]] std::size_t levels() const { return levels_; }
    /// Bakes the model's textures, and returns the LODs that lie within the proxy, finest first and at the
    /// proxy's scale.
    [[nodiscard]] std::vector<Model::Level> painted(const Context& context) const;

private:
    std::shared_ptr<const ShapeModel> model_;
    ShapeGeometry geometry_;
    double scale_ = 1;  ///< From the model's units to the proxy's.
    /// The range of the model's LODs that is used. In 3D that is only the proxy's own.
    std::size_t first_level_ = 0;
    std::size_t levels_ = 1;
};

}  // namespace tafoni::fill
