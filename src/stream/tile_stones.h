// Places scattered stones on the terrain tiles that are streamed. A tile inherits the stones of its parent
// (the tile one level coarser), and adds those too small for the parent. Each stone is then seated: raised or
// lowered to rest on the tile's mesh.
//
// The datum is the plane or sphere that heights are measured from.
#pragma once

#include <tafoni/stream/frame.h>

namespace tafoni::stream {

/// Fills in `tile.stones`, sorted by piece (one of the 4 x 4 squares that a tile is drawn in). `samples`
/// holds the heights and water depths from which the mesh of `tile` has already been built. `parent` is null
/// for a tile of the coarsest level.
void add_stones(const Scatter& scatter, const TileLook& samples, const TileMesh* parent, TileMesh& tile);

/// All the stones that a tile shows, seated on its mesh, without its parent.
std::vector<Stone> stones_on_tile(const Scatter& scatter, const TileKey& key);

/// The expected memory of a tile's stones, at the level that has the most. `spacings` holds the metres
/// between height samples at each level.
std::size_t stone_bytes(const Scatter& scatter, std::span<const double> spacings);

}  // namespace tafoni::stream
