// UVs and smooth normals for a closed mesh of any shape.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

#include <vector>

namespace tafoni {

/// Cuts a welded, closed manifold into planar UV charts that do not overlap, and packs them for a map
/// `pixels` wide. Charts are at least 4 texels apart, where that fits. The triangles that `is_hidden` marks
/// get very few texels. The result has the same triangles in the same order, with UVs, tangents, and normals
/// that are split at `crease_degrees`.
Mesh unwrapped(const Mesh& mesh, const std::vector<bool>& is_hidden, int pixels, double crease_degrees,
               const Context& context = {});

}  // namespace tafoni
