#pragma once

#include <tafoni/asset/grid.h>

#include "fill/prototype.h"

namespace tafoni::fill {

/// A flat form blown up like a cushion: the square root of the u that is 0 on its edge and has a Laplacian of
/// -4. A circle becomes a hemisphere and a ring a torus, and no form shows the creases of a distance field.
class Dome {
public:
    Dome() = default;
    explicit Dome(const Prototype& prototype);

    /// In the prototype's own units, at a point within it.
    [[nodiscard]] double height(const glm::dvec2& point) const;

private:
    /// The u at each node, carried on a little beyond the edge. Empty for a circle.
    Grid<float> squares_;
};

}  // namespace tafoni::fill
