// Cuts a closed solid with a plane, and closes both sides with a cap: a triangulated cross-section, roughened
// by noise. Solids index a shared `VertexPool`, to which a cut appends its new vertices.
#pragma once

#include "core/random_stream.h"
#include "rock/mining/vertex_pool.h"

namespace tafoni::rock {

/// A cutting plane, and the settings of the cap that closes the cut.
struct FracturePlane {
    /// Of unit length.
    glm::dvec3 normal;
    /// The plane's distance from the pool's origin. It may move by `offset_tolerance` to avoid vertices.
    double offset = 0;
    double offset_tolerance = 0;
    /// From 0 for a flat cap to 1 for the roughest.
    double unevenness = 0;
    /// The wanted distance between the cap's interior points, which is its finest detail.
    double min_spacing = 0;
    /// The texture rectangle that the cap is mapped into, and the UV distance that a metre should span.
    Rectangle uvs;
    double uvs_per_metre = 1;
    /// Rejects a cut that makes a degenerate or inverted triangle. A self-intersecting mesh may do so at
    /// every attempt.
    bool is_strict = true;
};

/// The closed solids that the plane cuts `piece` into. Empty if the plane misses, or if the cut cannot be
/// made cleanly in 32-bit floats.
std::vector<MeshPiece> split_piece(VertexPool& pool, const MeshPiece& piece, const FracturePlane& plane,
                                   RandomStream& rng);

}  // namespace tafoni::rock
