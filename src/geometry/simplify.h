// Reduces the triangle count of closed meshes.
#pragma once

#include <tafoni/asset/scene.h>
#include <tafoni/core/context.h>

namespace tafoni {

/// Simplifies a star-shaped mesh (see star_mesh.h) to at most `triangles` triangles, and at least 12. It
/// keeps creases and corners, and stays star-shaped. The result is deterministic.
Mesh simplified_star(const Mesh& mesh, std::size_t triangles, const Context& context = {});

/// Simplifies a welded, closed manifold with no degenerate triangle towards `triangles` triangles. It keeps
/// every part and handle, so the result has more triangles if those need more. The result is deterministic.
Mesh simplified_manifold(const Mesh& mesh, std::size_t triangles, const Context& context = {});

}  // namespace tafoni
