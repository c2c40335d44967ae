// Unwraps a star-shaped mesh (one that every ray from the origin meets once) into a texture atlas, by cube
// projection. A *chart* is a piece of the surface that is laid flat as one.
#pragma once

#include <tafoni/asset/figure.h>

namespace tafoni {

struct UnwrapOptions {
    /// The scale that the mesh will be given along each axis, so that texel density is even after scaling.
    glm::dvec3 stretch = {1, 1, 1};
    /// The gutter round each chart, as a fraction of the texture's side.
    double padding = 0;
    /// The width and height of an extra, empty chart to reserve in the atlas for the caller's own use, in the
    /// units of the stretched mesh.
    glm::dvec2 spare = {0, 0};
};

struct UvAtlas {
    /// The same triangles in the same order, with UVs, and with vertices split between charts.
    Mesh mesh;
    /// For each vertex, the input vertex that it is a copy of.
    std::vector<std::uint32_t> sources;
    /// The UV rectangle that was left free for the extra chart.
    Rectangle spare;
};

/// Unwraps a star-shaped mesh into charts that overlap neither themselves nor each other.
UvAtlas unwrap_star(const Mesh& mesh, const UnwrapOptions& options);

}  // namespace tafoni
