// glTF has no splat maps. So ground that has one is written in pieces, one for each tiling material, whose
// vertex colours carry the ground's albedo. Its hue then runs on across the pieces, and only the detail
// changes.
#pragma once

#include <tafoni/asset/scene.h>

#include <vector>

namespace tafoni::io {

struct SplatPiece {
    Mesh mesh;          ///< Its UVs count tiles.
    Material material;  ///< Its albedo is grey on average.
};

/// `material` has a splat and an albedo, and `mesh` normals and UVs. `origin` is the mesh's position in the
/// world, so that the tiles of neighbouring meshes join.
std::vector<SplatPiece> splat_pieces(const Mesh& mesh, const Material& material, const glm::dvec3& origin,
                                     const Context& context);

}  // namespace tafoni::io
