// Validates a *figure* (a user's 2D outline or 3D mesh), and normalises it so that it has a well-defined
// inside.
#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>

#include "core/fail.h"
#include "core/vector_math.h"

namespace tafoni {

/// Returns the figure in normal form. An outline gets its outer loops and holes wound in opposite directions,
/// and its `canvas` rectangle grown to hold them all. A mesh is welded and wound to face outwards.
/// Idempotent. If the figure has no inside, throws an Error of kind `error_kind` that says why.
Figure closed_figure(const Figure& figure, ErrorKind error_kind, const Context& context = {});

/// The mesh, welded. Throws an Error of kind `error_kind` if it is empty, too large or corrupt.
Mesh validated_mesh(const Mesh& input, ErrorKind error_kind);

/// Whether some connected components of a closed, welded mesh are inside out while others are not. A cavity,
/// which rightly faces inwards, does not count as inside out.
bool has_mixed_winding(const Mesh& mesh);

template <class Points>
void require_finite(const Points& points, ErrorKind error_kind) {
    constexpr double farthest_point = 1e15;
    for (const auto& point : points) {
        if (!(math::length(point) < farthest_point))
            fail(error_kind, "A coordinate is not a number, or is beyond {:g}. Mend it.", farthest_point);
    }
}

// These throw an Error of kind `error_kind` if `count` is above the limit for a user's outline or mesh.
void check_corner_count(std::size_t count, ErrorKind error_kind);
void check_triangle_count(std::size_t count, ErrorKind error_kind);

}  // namespace tafoni
