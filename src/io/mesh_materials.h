// Converts the materials of a mesh file from Assimp's form.
#pragma once

#include <tafoni/asset/scene.h>

#include "io/read_state.h"

#include <span>

struct aiScene;

namespace tafoni::io {

/// The first of the materials with these indices, with the others as its submaterials. Null if the file names
/// none. Only a GLB file holds colours and textures itself: of an OBJ's materials, the names are kept.
std::shared_ptr<const Material> read_materials(const aiScene& scene, std::span<const unsigned> indices,
                                               bool has_uvs, std::string_view extension, ReadState& state);

}  // namespace tafoni::io
