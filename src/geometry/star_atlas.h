#pragma once

#include <tafoni/asset/figure.h>

namespace tafoni {

struct AtlasLayout {
    /// What the mesh will be scaled by along each axis, so that texels can be spread evenly over the result.
    glm::dvec3 stretch = {1, 1, 1};
    /// Left empty round each chart, as a share of the texture's side.
    double padding = 0;
    /// Room to leave for one more chart, in the units of the stretched mesh.
    glm::dvec2 spare = {0, 0};
};

struct Atlas {
    /// The same triangles in the same order, with UVs, and with vertices split between charts.
    Mesh mesh;
    /// For each vertex, the one that it is a copy of.
    std::vector<std::uint32_t> sources;
    /// In UVs.
    Rectangle spare;
};

/// Unwraps a star-shaped mesh into charts that overlap neither themselves nor each other.
Atlas unwrap_star(const Mesh& mesh, const AtlasLayout& layout);

}  // namespace tafoni
