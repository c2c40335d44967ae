// Makes a rock's "classic" surface, as in SpeedRock (Dart, De Rossi and Togelius, 2011). The vertices of a
// sphere move inwards until they meet the skeleton, which is the rock's rough shape in voxels. Lengths are in
// the body frame, where the skeleton is roughly a unit ball.
#pragma once

#include <tafoni/asset/grid.h>

#include "rock/skeleton/skeleton.h"
#include "rock/skin/batch.h"

namespace tafoni::rock {

/// The shrunken sphere, as a cube map that can be sampled along any ray.
class ShrinkWrap {
public:
    ShrinkWrap(const Skeleton& skeleton, const RockShape& shape);

    /// One over the distance to the surface, along each unit ray from the origin.
    [[nodiscard]] RadialSurface sample(const Vec3Batch& rays) const;

private:
    /// For each vertex on the six faces of a cube: its distance on the cube over its distance on the surface.
    /// The faces are +X, +Y, +Z, -X, -Y, -Z, and each is indexed by the next two axes in cyclic order.
    std::array<Grid<float>, 6> faces_;
};

}  // namespace tafoni::rock
