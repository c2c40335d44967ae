// The sea and lakes of a window (a regular grid of samples), as light meshes.
#pragma once

#include <tafoni/asset/scene.h>

#include "terrain/window_maps.h"

namespace tafoni::terrain {

/// A flat node for the sea, and one for each lake, relative to the window's origin. Their edges lie under the
/// shores. UVs are X and Z in metres.
Scene lake_scene(const WindowMaps& maps, const Context& context);

}  // namespace tafoni::terrain
