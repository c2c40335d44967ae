// Checks and measures of a single mesh that share no code with the library.
#pragma once

#include <tafoni/asset/scene.h>

#include "support/overlaps.h"

#include <glm/mat3x3.hpp>

#include <string>

namespace tafoni::test {

Soup soup_of(const Mesh& mesh);

/// What keeps the triangles from being one closed, outward-facing manifold that does not cross itself and has
/// no degenerate triangle. Empty if nothing does.
std::string flaws_of(const Soup& soup);

struct MeshMeasures {
    double volume = 0;
    glm::dvec3 centre;
    glm::dmat3 covariance;
    /// Along the principal axes, longest first.
    glm::dvec3 extents;
    glm::dvec3 standard_deviations;
    /// Wadell's: the area of a ball of the same volume, over the mesh's.
    double sphericity = 0;
};

MeshMeasures measures_of(const Soup& soup);

/// By Qhull.
double hull_volume(const Soup& soup);

/// The volume that two solids share, as a share of the first's, from the stretches that seeded lines spend in
/// each.
double overlap_fraction(const Soup& first, const Soup& second);

/// The volume in both solids over that in either, from a grid of parallel lines.
double intersection_over_union(const Soup& first, const Soup& second);

struct UvReport {
    int outside = 0;      ///< Vertices off the map.
    int mirrored = 0;     ///< Triangles.
    int overlapping = 0;  ///< Texels in two triangles.
    /// The fewest texels between two charts, up to 16.
    int gap = 16;
    double coverage = 0;
};

UvReport check_uvs(const Mesh& mesh, int pixels);

}  // namespace tafoni::test
