// Gives a 2D shape a rounded height profile for texture painting, by Poisson inflation.
#pragma once

#include <tafoni/asset/grid.h>

#include "fill/prototype.h"

namespace tafoni::fill {

/// A 2D shape inflated like a cushion. Its height is sqrt(u), where u is 0 on the boundary and has a
/// Laplacian of -4. A circle becomes a hemisphere and a ring a torus, and no shape shows the creases of a
/// distance field.
class InflatedShape {
public:
    InflatedShape() = default;
    /// Inflates a prototype: a unit-sized shape, which lies within [-1, 1] in X and Z.
    explicit InflatedShape(const Prototype& prototype);

    /// The height at a point inside the shape. Both are in the prototype's local units.
    [[nodiscard]] double height(const glm::dvec2& point) const;

private:
    /// u at each grid node, extrapolated a little beyond the boundary. Empty for a circle.
    Grid<float> squared_heights_;
};

}  // namespace tafoni::fill
