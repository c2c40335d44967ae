// The depth and the current of a streamed tile's water.
#pragma once

#include <tafoni/stream/frame.h>

namespace tafoni::stream {

/// The image for `TileMesh::water`. `positions` are the tile's vertices.
Image tile_water(const TileLook& samples, const Grid<glm::vec3>& positions);

}  // namespace tafoni::stream
