// Validation and helpers shared by the mesh writers.
#pragma once

#include <tafoni/asset/scene.h>

namespace tafoni::io {

/// Returns the nodes of `scene` that have triangles, with a default name and material where they lack one.
/// Throws an Error of kind `bad_value` for a node that would make a corrupt file.
Scene checked_scene(const Scene& scene);

/// The node's mesh with its transform applied, for formats without instancing.
std::shared_ptr<const Mesh> transformed_mesh(const Node& node);

/// The material's albedo, normal and ORM (occlusion, roughness, metalness) textures, without the null ones.
std::vector<const Image*> textures_of(const Material& material);

}  // namespace tafoni::io
