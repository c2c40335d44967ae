#pragma once

#include "geometry/meshes.h"
#include "geometry/moments.h"
#include "rock/skeleton/genome.h"

namespace tafoni::rock {

/// In cells, from the middle of the grid.
struct Measures {
    Moments moments;
    Box bounds;
};

/// Of the full skeleton before erosion, exactly, and without building it.
Measures measure(const Genome& genome, bool imploded);

}  // namespace tafoni::rock
