// Breaking a rock, or any other closed mesh.
// docs/parameters.md gives the limits of each member.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>
#include <tafoni/core/params.h>

#include <optional>
#include <vector>

namespace tafoni {

struct BreakParams {
    int fragments = 1;  ///< The number of pieces.
    /// The point near which fragments are smaller, in the mesh's own coordinates. If unset, they are of like
    /// size throughout.
    std::optional<glm::dvec3> impact;
    double unevenness = 0.5;  ///< 0 to 1: the roughness of the new faces. 0 leaves them flat.

    static const Schema& schema();
};

struct Fragment {
    /// A closed mesh, in the coordinates of the unbroken one. It has normals, UVs and tangents if that had.
    Mesh mesh;
    /// The triangles from this one on are the faces that this break has made.
    std::size_t first_fresh = 0;
};

/// Breaks a closed mesh into fragments that share their inner faces exactly, largest first. Each can be
/// broken again. The inner faces are mapped into the UV rectangle `fresh_uvs`. The result is deterministic.
///
/// The count may differ from `params.fragments`: each disconnected part of the mesh gives at least one
/// fragment, and a piece too small to cut with 32-bit floats stays whole. An open mesh throws an Error of
/// kind `bad_input`.
std::vector<Fragment> break_mesh(const Mesh& mesh, const BreakParams& params, const Random& random,
                                 const Rectangle& fresh_uvs = {{0, 0}, {1, 1}}, const Context& context = {});

}  // namespace tafoni
