// Checks the heightmaps among a world's parameters.
#pragma once

#include <tafoni/core/context.h>
#include <tafoni/terrain/landmark.h>

#include <span>

namespace tafoni::terrain {

/// Each throws an Error unless the heights have been read, and are fit to use.
void check_elevation(const ElevationInput& input, const Context& context);
void check_patches(std::span<const Landmark> landmarks, const Context& context);

}  // namespace tafoni::terrain
