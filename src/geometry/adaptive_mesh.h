#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// A mesh on few of the samples that passes within `max_error` of all, measured upright. Each side's vertices
/// depend on that side's heights alone, so neighbouring meshes meet without cracks. It starts at X = Z = 0,
/// and its UVs run from 0 to 1. The grid has at least 3 x 3 samples.
///
/// `weights`, unless empty, has a number for each sample that its error is multiplied by. The sides ignore
/// it.
Mesh adaptive_mesh(GridView<const float> heights, double spacing, double max_error, const Context& context,
                   GridView<const std::uint8_t> weights = {});

}  // namespace tafoni
