#pragma once

#include "pile/stone.h"
#include "rock/swatches.h"

namespace tafoni::pile {

/// How a stone of tile space is shown.
struct Finish {
    /// To the mesh's own space.
    glm::dvec3 scale;
    /// Square to the bedding, in tile space.
    glm::dvec3 up;
    /// Faces that meet at less than this cosine are shaded apart.
    double crease_cosine;
    rock::Swatch swatch;
    /// The share of the swatch that the stone spans, from 0 to 1.
    double coverage;
};

/// Each side of the stone looks onto its own part of the swatch, drawn at random.
Mesh mesh_of(const Polytope& stone, const Finish& finish, const Random& random);

}  // namespace tafoni::pile
