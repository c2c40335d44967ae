#pragma once

#include <tafoni/asset/scene.h>

namespace tafoni::io {

/// The nodes of `scene` that have triangles, each with a name and a material. Throws an Error of kind
/// `bad_value` for a node that would make a corrupt file.
Scene checked_scene(const Scene& scene);

}  // namespace tafoni::io
