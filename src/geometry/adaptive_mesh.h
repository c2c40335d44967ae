// Simplifies a heightmap to a triangulated irregular network (TIN) within a given error.
#pragma once

#include <tafoni/asset/grid.h>
#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// The peak bytes for each vertex, while the mesh is built or while a file writer holds a copy.
inline constexpr double adaptive_vertex_bytes = 140;

/// A mesh on a subset of the samples whose vertical error is at most `max_error` at all of them. The vertices
/// on each side of the grid depend on that side's heights alone, so neighbouring meshes meet without cracks.
/// Sample (column, row) lies at X = column * spacing, Z = row * spacing, and UVs run from 0 to 1. The grid
/// has at least 3 x 3 samples.
///
/// `weights`, unless empty, multiplies each sample's error, except on the sides. `held_bytes` is how much of
/// the context's memory budget the caller already uses.
Mesh adaptive_mesh(GridView<const float> heights, double spacing, double max_error, const Context& context,
                   GridView<const std::uint8_t> weights = {}, double held_bytes = 0);

/// Throws unless an adaptive mesh of this many vertices fits the memory budget beside `held_bytes`.
void require_adaptive_memory(double vertices, double held_bytes, const Context& context);

/// Estimates the vertices that this piece of a larger grid contributes to that grid's adaptive mesh, by
/// meshing the piece alone.
double adaptive_vertices(GridView<const float> heights, double max_error);

}  // namespace tafoni
