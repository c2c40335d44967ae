#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/context.h>

#include "core/fail.h"

#include <glm/geometric.hpp>

namespace tafoni {

/// The figure in the form that has an inside: an outline oriented and on a canvas, or a mesh welded and
/// facing out. Doing it twice changes nothing. If it has no inside, throws an Error of kind `fault` that says
/// why.
Figure closed_figure(const Figure& figure, ErrorKind fault, const Context& context = {});

/// The mesh, welded. Throws an Error of kind `fault` if it is empty, too large or corrupt.
Mesh sound_mesh(const Mesh& given, ErrorKind fault);

/// Whether `closed_figure` would turn some parts of a closed, welded mesh inside out, and not others.
bool has_contrary_parts(const Mesh& mesh);

template <class Points>
void require_finite(const Points& points, ErrorKind fault) {
    constexpr double farthest_point = 1e15;
    for (const auto& point : points) {
        if (!(glm::length(point) < farthest_point))
            fail(fault, "A coordinate is not a number, or is beyond {:g}. Mend it.", farthest_point);
    }
}

// These throw an Error of kind `fault` if a user's outline or mesh may not have so many.
void check_corner_count(std::size_t count, ErrorKind fault);
void check_triangle_count(std::size_t count, ErrorKind fault);

}  // namespace tafoni
