// The tile cache of an eroded planet: erodes any region of any level on demand, across the seams between
// sheets.
//
// A *sheet* is one of the icosahedron's ten rhombi, a grid of 2^level cells a side. Each vertex has one
// *owner* sheet; a node beyond a sheet's edge is a *ghost*, a copy from its owner. A *box* is a rectangle of
// one sheet's nodes. Eroding a box needs an *apron* of extra nodes around it.
#pragma once

#include "core/cache.h"
#include "planet/eroded/erosion_model.h"

#include <map>
#include <tuple>

namespace tafoni::planet {

/// Gives the eroded *land* (heights, water and flow directions) of any region of any eroded level. It caches
/// the land in square tiles, which changes no value.
class ErodedTileCache {
public:
    ErodedTileCache(const ErosionModel& model, std::size_t cache_bytes)
        : model_(model), cache_bytes_(cache_bytes), tiles_(cache_bytes), batches_in_progress_(0) {}

    /// The land of `region`, including its ghosts, whose flow directions are rotated into the sheet's frame.
    [[nodiscard]] relief::LandGrid read(int level, int sheet, const Region& region) const;

    /// Erodes and caches the land under `boxes` in large batches, which spend less on aprons than the many
    /// small requests of a raster would.
    void prefetch(int level, const SheetBoxes& boxes) const;

private:
    /// The level, the sheet, and the coordinates of the tile's first node.
    using ErodedTileKey = std::tuple<int, int, std::int64_t, std::int64_t>;
    /// Holding the pointers keeps the tiles alive even if the cache evicts them.
    using PinnedTiles = std::map<ErodedTileKey, std::shared_ptr<const relief::CachedLand>>;

    /// An empty cache entry for a batch that is being prefetched.
    struct BatchMarker {
        [[nodiscard]] static std::size_t bytes() { return 1; }
    };

    /// All the tiles that hold the nodes of `owners`. Those not in the cache are eroded.
    [[nodiscard]] PinnedTiles get_or_erode_tiles(int level, const SheetBoxes& owners) const;
    /// Copies `region` out of `tiles`, which must hold the owners of all its nodes.
    [[nodiscard]] relief::LandGrid assemble(int level, int sheet, const Region& region,
                                            const PinnedTiles& tiles) const;
    /// Erodes `wanted` with the aprons that it needs. Returns the land by sheet; only the nodes of `wanted`
    /// are valid.
    [[nodiscard]] std::map<int, relief::LandGrid> erode(int level, const SheetBoxes& wanted) const;

    const ErosionModel& model_;
    std::size_t cache_bytes_;
    mutable Cache<ErodedTileKey, relief::CachedLand> tiles_;
    /// A cache with no capacity, used as a lock for each batch: a thread that asks for a batch in progress
    /// waits for it, and does not erode it again.
    mutable Cache<ErodedTileKey, BatchMarker> batches_in_progress_;
};

}  // namespace tafoni::planet
