#pragma once

#include <tafoni/asset/scene.h>

namespace tafoni::io {

/// The nodes of `scene` that have triangles, each with a name and a material. Throws an Error of kind
/// `bad_value` for a node that would make a corrupt file.
Scene checked_scene(const Scene& scene);

/// The node's mesh where its transform puts it, for formats that have no instances.
std::shared_ptr<const Mesh> placed_mesh(const Node& node);

/// Those that it has.
std::vector<const Image*> maps_of(const Material& material);

}  // namespace tafoni::io
