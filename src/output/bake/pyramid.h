// The quadtree of tiles that a bake (an export of terrain at every LOD) writes. Its tiles are numbered depth
// first, and the numbers are divided into shards: consecutive runs of equal length, one for each process.
#pragma once

#include <tafoni/asset/surface.h>
#include <tafoni/output/bake.h>

#include <glm/vec2.hpp>

#include <functional>
#include <vector>

namespace tafoni::bake {

using Index2 = glm::vec<2, std::int64_t>;

/// A rectangle of tile or sample indices, from `first` to `last` inclusive.
struct IndexRect {
    Index2 first = {0, 0};
    Index2 last = {0, 0};
};

/// A quadtree clipped to a rectangle. Each level doubles the resolution of the one before: node (x, z) has
/// the children (2x + i, 2z + j), for i and j in {0, 1}. An `Index2` holds a key's z in its y.
class Pyramid {
public:
    /// `finest_tiles` is the range of tiles at level `finest_level`. Levels coarser than `coarsest_level`
    /// have nodes, but no tiles.
    Pyramid(const IndexRect& finest_tiles, int coarsest_level, int finest_level);

    [[nodiscard]] int coarsest_level() const { return coarsest_level_; }
    [[nodiscard]] int finest_level() const { return finest_level_; }
    /// The number of tiles in levels `coarsest_level` to `finest_level`.
    [[nodiscard]] std::int64_t size() const { return size_; }

    /// The nodes of level 0.
    [[nodiscard]] std::vector<TileKey> roots() const;
    [[nodiscard]] std::vector<TileKey> children(const TileKey& key) const;

    /// The number of tiles in a shard.
    [[nodiscard]] std::int64_t size_of(const Shard& shard) const;

    /// Visits a shard's tiles depth first, so that consecutive tiles are close together. Stops and returns
    /// false as soon as `visit` returns false.
    using Visit = std::function<bool(const TileKey& key)>;
    bool walk(const Shard& shard, const Visit& visit) const;

private:
    /// The range of nodes at `level`.
    [[nodiscard]] IndexRect rect_at(int level) const;
    /// The number of tiles in a node's subtree, including the node's own.
    [[nodiscard]] std::int64_t subtree_size(const TileKey& key) const;
    /// The depth-first index of a shard's first tile.
    [[nodiscard]] std::int64_t shard_start(int shard, int count) const;
    /// Visits the tiles with depth-first indices in [begin, end), counted from the first tile under `nodes`.
    [[nodiscard]] bool walk(const std::vector<TileKey>& nodes, std::int64_t begin, std::int64_t end,
                            const Visit& visit) const;

    IndexRect finest_tiles_;  ///< The range of tiles at level `finest_level_`.
    int coarsest_level_;
    int finest_level_;
    std::int64_t size_ = 0;
};

}  // namespace tafoni::bake
