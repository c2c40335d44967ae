// Converts a space filling's shapes to vector symbols for drawings, and to triangle meshes for scenes.
#pragma once

#include <tafoni/asset/drawing.h>

#include "fill/shape_geometry.h"

namespace tafoni::fill {

/// The exact outline of a 2D shape, as a `Symbol`: polygons and ellipses (ovals) that are filled by the
/// even-odd rule.
Symbol symbol_of(const ShapeGeometry& geometry);

/// A closed mesh with normals that stays inside the shape. Curves have about `sides` sides. A 2D shape is
/// extruded along Y to `height`, and a 1D segment becomes a rod along X whose radius is `height`.
Mesh mesh_of(const ShapeGeometry& geometry, int dimensions, int sides, double height);

}  // namespace tafoni::fill
