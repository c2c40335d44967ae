#pragma once

#include <tafoni/asset/grid.h>

#include "rock/skeleton/skeleton.h"
#include "rock/skin/batch.h"

namespace tafoni::rock {

/// SpeedRock's own skin: the vertices of a sphere round the skeleton move in until they meet it.
class ShrinkWrap {
public:
    ShrinkWrap(const Skeleton& skeleton, const RockShape& shape);

    [[nodiscard]] Carving along(const Vectors& rays) const;

private:
    /// One over each vertex's distance, on the six faces of a cube.
    std::array<Grid<float>, 6> faces_;
};

}  // namespace tafoni::rock
