// Breaking a rock, or any other closed mesh.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>
#include <tafoni/core/schema.h>

#include <optional>
#include <vector>

namespace tafoni {

struct BreakParams {
    int fragments = 1;
    /// In the mesh's own coordinates. Without one, fragments are of like size throughout.
    std::optional<glm::dvec3> impact;
    double unevenness = 0.5;

    static const Schema& schema() {
        using Self = BreakParams;
        static const Schema table = {{
            describe(&Self::fragments,
                     {.name = "fragments", .help = "Pieces to break it into", .limits = {1, 10000}}),
            describe(&Self::impact, {.name = "impact",
                                     .help = "Point, from the pivot, near which the pieces are finer",
                                     .unit = Unit::metres,
                                     .limits = {-1e9, 1e9}}),
            describe(&Self::unevenness,
                     {.name = "unevenness",
                      .help = "Of the inner faces; 0 leaves them flat, with the fewest triangles",
                      .limits = {0, 1}}),
        }};
        return table;
    }
};

struct Fragment {
    /// Closed, and where it lay in the whole. It has normals, UVs and tangents if the whole had.
    Mesh mesh;
    /// The triangles from this one on are the faces that this break has made.
    std::size_t first_fresh = 0;
};

/// Fragments that share their inner faces exactly, largest first. Each can be broken again. Inner faces take
/// their UVs from within `fresh_uvs`. The same arguments always give the same bits.
///
/// There are as many as asked for, except that a mesh in several parts gives at least those, and that a piece
/// too small for 32-bit floats to cut stays whole. An open mesh throws an Error of kind `bad_input`.
std::vector<Fragment> break_mesh(const Mesh& mesh, const BreakParams& params, const Random& random,
                                 const Rectangle& fresh_uvs = {{0, 0}, {1, 1}}, const Context& context = {});

}  // namespace tafoni
