// Turns a convex stone into a triangle mesh with normals, tangents, and UVs by box projection onto a swatch.
// A swatch is a flat sample of rock in a texture atlas, with a top part that lies along the rock's bedding
// (its layers) and a side part that cuts across it.
#pragma once

#include "pile/stone.h"
#include "rock/swatches.h"

namespace tafoni::pile {

struct StoneMeshOptions {
    /// Scales the stone's coordinates to the mesh's own space.
    glm::dvec3 scale;
    /// The normal of the bedding, in the stone's coordinates.
    glm::dvec3 up;
    /// Two faces share a smooth normal if the cosine between their normals exceeds this.
    double crease_cosine;
    rock::Swatch swatch;
    /// The fraction of the swatch that the stone spans, from 0 to 1.
    double coverage;
};

/// Meshes the stone. Its faces are grouped by the nearest of six axis directions, and each group is projected
/// onto its own randomly placed part of the swatch. The triangles come face by face, in order.
Mesh mesh_stone(const Polytope& stone, const StoneMeshOptions& options, const Random& random);

}  // namespace tafoni::pile
