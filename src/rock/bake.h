// Bakes the albedo, normal and ORM (occlusion, roughness, metalness) maps of one level of detail. The maps
// are sampled from the rock's skin: the procedural surface, with one point on each ray from the rock's
// centre, that the mesh approximates.
#pragma once

#include <tafoni/core/context.h>

#include "rock/lod.h"
#include "rock/maps.h"

namespace tafoni::rock {

/// Bakes maps `pixels` wide that give the mesh of `lod` the full detail of the skin.
PbrMaps bake(const RockLod& lod, const Skin& skin, const RockShader& shader, int pixels,
             const Context& context);

/// The memory needed to bake one rock's texture maps, `pixels` wide.
std::size_t bytes_to_paint(int pixels);

}  // namespace tafoni::rock
