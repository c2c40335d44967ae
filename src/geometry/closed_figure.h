#pragma once

#include <tafoni/asset/figure.h>
#include <tafoni/core/error.h>

namespace tafoni {

/// The figure in the form that has an inside: an outline oriented and on a canvas, or a mesh welded and
/// facing out. Doing it twice changes nothing. If it has no inside, throws an Error of kind `fault` that says
/// why.
Figure closed_figure(const Figure& figure, ErrorKind fault);

/// The mesh, welded. Throws an Error of kind `fault` if it is empty, too large or corrupt.
Mesh sound_mesh(const Mesh& given, ErrorKind fault);

/// Throws an Error of kind `fault` if a user's mesh may not have so many.
void check_triangle_count(std::size_t count, ErrorKind fault);

}  // namespace tafoni
