// A tile takes over its parent's stones, and adds those that it is the first to show.
#pragma once

#include <tafoni/stream/frame.h>

namespace tafoni::stream {

/// `tile` has its mesh, which was made from `look`.
void add_stones(const Scatter& scatter, const TileLook& look, const TileMesh* parent, TileMesh& tile);

/// What the stones of a tile take, where they lie thickest.
std::size_t stone_bytes(const Scatter& scatter, std::span<const double> spacings);

}  // namespace tafoni::stream
