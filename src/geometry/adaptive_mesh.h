#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// While it is made, or with a writer's copy.
inline constexpr double adaptive_vertex_bytes = 140;

/// A mesh on few of the samples that passes within `max_error` of all, measured upright. Each side's vertices
/// depend on that side's heights alone, so neighbouring meshes meet without cracks. It starts at X = Z = 0,
/// and its UVs run from 0 to 1. The grid has at least 3 x 3 samples.
///
/// `weights`, unless empty, has a number for each sample that its error is multiplied by. The sides ignore
/// it. `held_bytes` of the memory budget are in use already.
Mesh adaptive_mesh(GridView<const float> heights, double spacing, double max_error, const Context& context,
                   GridView<const std::uint8_t> weights = {}, double held_bytes = 0);

/// Refuses such a mesh of so many vertices, unless it fits the budget beside `held_bytes`.
void require_adaptive_memory(double vertices, double held_bytes, const Context& context);

/// How many vertices these samples would add to such a mesh of a larger grid.
double adaptive_vertices(GridView<const float> heights, double max_error);

}  // namespace tafoni
