#pragma once

#include <tafoni/asset/drawing.h>

#include "fill/form.h"

namespace tafoni::fill {

/// A flat form, exactly.
Symbol symbol_of(const Form& form);

/// The form as a closed mesh with normals, which stays within it. Curves have about `sides` sides. A flat
/// form is raised to `height`, and a segment is a rod of that radius.
Mesh mesh_of(const Form& form, int dimensions, int sides, double height);

}  // namespace tafoni::fill
